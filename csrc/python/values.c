/* The base of Values, which keeps its numbers where the fast paths can read them. */
#include "arguments.h"

/* _share(numbers, places, lacks_joker), before anybody else has the object. */
static PyObject *share(PyObject *object, PyObject *args)
{
    ValuesObject *self = (ValuesObject *)object;
    PyObject *numbers, *places;
    int lacksJoker;
    if (!PyArg_ParseTuple(args, "O!O!p", &PyTuple_Type, &numbers, &PyTuple_Type, &places,
                          &lacksJoker))
        return NULL;
    self->lacksJoker = lacksJoker;
    for (int code = 0; code < CODES; code++) {
        int place;
        PyObject *number = PyTuple_GetItem(numbers, code);
        if (!number || !readInt(PyTuple_GetItem(places, code), 0, JOKER_CODE, &place))
            return PyErr_Format(PyExc_ValueError, "each card needs a number and a place");
        self->places[code] = (uint8_t)place;
        self->numbers[code] = PyLong_AsLongLong(number);
        if (PyErr_Occurred())
            return NULL;
    }
    return Py_NewRef(Py_None);
}

static PyObject *valueOf(PyObject *object, PyObject *args, PyObject *keywords)
{
    ValuesObject *self = (ValuesObject *)object;
    int code;
    bool hasOneArgument = !keywords && Py_SIZE(args) == 1;
    bool isUsual = hasOneArgument && readCardObject(PyTuple_GetItem(args, 0), &code);
    if (isUsual && !(code == JOKER_CODE && self->lacksJoker))
        return PyLong_FromLongLong(self->numbers[code]);

    PyObject *method = PyObject_GetAttrString(object, "_value_of");
    PyObject *value = method ? PyObject_Call(method, args, keywords) : NULL;
    Py_XDECREF(method);
    return value;
}

static PyMethodDef methods[] = {{"_share", share, METH_VARARGS, NULL}, {0}};

static PyType_Slot slots[] = {{Py_tp_call, valueOf}, {Py_tp_methods, methods}, {0}};

PyType_Spec valuesSpec = {
    .name = "pycards._base.ValuesBase",
    .basicsize = sizeof(ValuesObject),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_IMMUTABLETYPE,
    .slots = slots,
};
