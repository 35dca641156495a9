/* Making a fast path for a Python method, and passing a call on to that method. */
#include "dispatch.h"

#include <string.h>

static PyObject *positionalArguments(PyObject *self, PyObject *const *args, Py_ssize_t count)
{
    PyObject *tuple = PyTuple_New(1 + count);
    if (!tuple)
        return NULL;
    PyTuple_SetItem(tuple, 0, Py_NewRef(self));
    for (Py_ssize_t place = 0; place < count; place++)
        PyTuple_SetItem(tuple, 1 + place, Py_NewRef(args[place]));
    return tuple;
}

static PyObject *namedArguments(PyObject *keywords, PyObject *const *values)
{
    PyObject *dict = PyDict_New();
    for (Py_ssize_t each = 0; dict && each < PyTuple_Size(keywords); each++)
        if (PyDict_SetItem(dict, PyTuple_GetItem(keywords, each), values[each]) < 0)
            Py_CLEAR(dict);
    return dict;
}

PyObject *callMethod(struct fastPath *path, PyObject *self, PyObject *const *args,
                     Py_ssize_t count, PyObject *keywords)
{
    PyObject *positional = positionalArguments(self, args, count);
    if (!positional)
        return NULL;
    PyObject *named = keywords ? namedArguments(keywords, args + count) : NULL;
    PyObject *result = NULL;
    if (named || !keywords)
        result = PyObject_Call(path->method, positional, named);
    Py_DECREF(positional);
    Py_XDECREF(named);
    return result;
}

static struct fastPath *pathNamed(const char *name)
{
    for (struct fastPath *const *path = fastPaths; *path; path++)
        if (strcmp((*path)->definition.ml_name, name) == 0)
            return *path;
    return NULL;
}

PyObject *fastPathNames(void)
{
    PyObject *names = PyDict_New();
    for (struct fastPath *const *path = fastPaths; names && *path; path++)
        if (PyDict_SetItemString(names, (*path)->definition.ml_name, Py_None) < 0)
            Py_CLEAR(names);
    return names;
}

/* fast_path(cls, name, method, doc, parameter_names, positional): what to put on
 * the class in place of the method. */
PyObject *makeFastPath(PyObject *module, PyObject *args)
{
    PyObject *cls, *method, *doc, *names;
    const char *name;
    Py_ssize_t positional;
    if (!PyArg_ParseTuple(args, "O!sOSO!n", &PyType_Type, &cls, &name, &method, &doc,
                          &PyTuple_Type, &names, &positional))
        return NULL;
    struct fastPath *path = pathNamed(name);
    if (!path || PyTuple_Size(names) > MOST_PARAMETERS || positional > PyTuple_Size(names) ||
        !PyType_IsSubtype((PyTypeObject *)cls, package.baseType))
        return PyErr_Format(PyExc_ValueError, "there is no such fast path as %s", name);

    if (!path->method) { /* these references are kept for good */
        path->method = Py_NewRef(method);
        path->definition.ml_doc = PyBytes_AsString(Py_NewRef(doc));
        path->positional = positional;
        for (Py_ssize_t place = 0; place < PyTuple_Size(names); place++)
            path->names[place] = Py_NewRef(PyTuple_GetItem(names, place));
    }
    if (!path->definition.ml_meth) /* one of the type's slots */
        return PyObject_GetAttrString((PyObject *)package.baseType, name);
    /* Python calls a method fastest on an object of just the class that it was made for. */
    return PyDescr_NewMethod((PyTypeObject *)cls, &path->definition);
}
