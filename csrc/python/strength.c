/* The fast path of pycards.poker.strength. */
#include "arguments.h"

#include "../poker.h"

static PyObject *inPython; /* which gets unusual cards, and raises the errors */

static PyObject *strength(PyObject *nothing, PyObject *const *args, Py_ssize_t count,
                          PyObject *keywords)
{
    Py_ssize_t named = keywords ? Py_SIZE(keywords) : 0;
    if (count + named != 1 ||
        (named && PyUnicode_CompareWithASCIIString(PyTuple_GetItem(keywords, 0), "cards")))
        return PyErr_Format(PyExc_TypeError, "strength() takes one argument, 'cards'");
    struct codes codes;
    if (readCards(args[0], &codes)) {
        LOCK();
        uint32_t found = pycards_poker_strength(codes.each, (size_t)codes.count);
        UNLOCK();
        if (found)
            return PyLong_FromLong((long)found);
    }
    return PyObject_CallFunctionObjArgs(inPython, args[0], NULL);
}

static PyMethodDef definition = {"strength", (PyCFunction)(void (*)(void))strength,
                                 METH_FASTCALL | METH_KEYWORDS, NULL};

/* strength_fast_path(function, module_name, doc): what to offer in place of the function. */
PyObject *makeStrengthFastPath(PyObject *module, PyObject *args)
{
    PyObject *function, *moduleName, *doc;
    if (!PyArg_ParseTuple(args, "OUS", &function, &moduleName, &doc))
        return NULL;
    if (inPython) /* it serves an earlier import, so this one does without */
        return Py_NewRef(function);
    inPython = Py_NewRef(function);
    definition.ml_doc = PyBytes_AsString(Py_NewRef(doc));
    return PyCFunction_NewEx(&definition, NULL, moduleName);
}
