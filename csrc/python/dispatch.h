/* How a call reaches a fast path, or else the Python method that it stands for. */
#ifndef PYCARDS_DISPATCH_H
#define PYCARDS_DISPATCH_H

#include "base.h"

enum { MOST_PARAMETERS = 4 };

/* A fast path returns this, having changed nothing and raised nothing, to pass
 * the call on. */
#define UNUSUAL NULL

struct fastPath {
    PyMethodDef definition;
    /* These come from the Python method, and leave out `self`. */
    PyObject *method, *names[MOST_PARAMETERS];
    Py_ssize_t positional;
};

PyObject *callMethod(struct fastPath *path, PyObject *self, PyObject *const *args,
                     Py_ssize_t count, PyObject *keywords);
PyObject *makeFastPath(PyObject *module, PyObject *args);
PyObject *fastPathNames(void);

static inline bool isOnC(PyObject *deck)
{
    return !((DeckObject *)deck)->bytes;
}

/* Puts the arguments in the order of the parameters. One not given stays NULL. */
static inline bool bindArguments(const struct fastPath *path, PyObject **given,
                                 PyObject *const *args, Py_ssize_t count, PyObject *keywords)
{
    if (count > path->positional)
        return false;
    for (Py_ssize_t place = 0; place < MOST_PARAMETERS; place++)
        given[place] = place < count ? args[place] : NULL;
    Py_ssize_t named = keywords ? Py_SIZE(keywords) : 0;
    for (Py_ssize_t each = 0; each < named; each++) {
        PyObject *name = PyTuple_GetItem(keywords, each);
        Py_ssize_t place = count;
        while (place < MOST_PARAMETERS && path->names[place] != name) /* both are interned */
            place++;
        if (place == MOST_PARAMETERS)
            return false;
        given[place] = args[count + each];
    }
    return true;
}

/* Starts the fast path for Deck's method `name`. Its body, which follows, gets
 * `self`, that deck's list as `deck`, and the arguments as `given`. */
#define FAST_PATH(name)                                                                       \
    static PyObject *name##Usual(PyObject *, Deck, PyObject **);                              \
    static PyObject *name##Entry(PyObject *, PyObject *const *, Py_ssize_t, PyObject *);      \
    static struct fastPath name##Path = {                                                     \
        .definition = {#name, (PyCFunction)(void (*)(void))name##Entry,                       \
                       METH_FASTCALL | METH_KEYWORDS, NULL}};                                 \
    static PyObject *name##Entry(PyObject *self, PyObject *const *args, Py_ssize_t count,     \
                                 PyObject *keywords)                                          \
    {                                                                                         \
        PyObject *given[MOST_PARAMETERS], *result = UNUSUAL;                                  \
        if (isOnC(self) && bindArguments(&name##Path, given, args, count, keywords))          \
            result = name##Usual(self, listIn(self), given);                                  \
        if (result || PyErr_Occurred())                                                       \
            return result;                                                                    \
        return callMethod(&name##Path, self, args, count, keywords);                          \
    }                                                                                         \
    static PyObject *name##Usual(PyObject *self, Deck deck, PyObject **given)

#endif
