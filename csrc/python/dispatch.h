/* How a call reaches a short cut, or else the Python method that it stands for. */
#ifndef PYCARDS_DISPATCH_H
#define PYCARDS_DISPATCH_H

#include "base.h"

enum { MOST_PARAMETERS = 4 };

/* A short cut returns this, having changed nothing and raised nothing, to pass
 * the call on. */
#define UNUSUAL NULL

struct shortCut {
    PyMethodDef definition;
    /* These come from the Python method, and leave out `self`. */
    PyObject *method, *names[MOST_PARAMETERS];
    Py_ssize_t positional;
};

PyObject *callMethod(struct shortCut *cut, PyObject *self, PyObject *const *args,
                     Py_ssize_t count, PyObject *keywords);
PyObject *makeShortCut(PyObject *module, PyObject *args);
PyObject *shortCutNames(void);

static inline bool isOnC(PyObject *deck)
{
    return !((DeckObject *)deck)->bytes;
}

/* Puts the arguments in the order of the parameters. One not given stays NULL. */
static inline bool bindArguments(const struct shortCut *cut, PyObject **given,
                                 PyObject *const *args, Py_ssize_t count, PyObject *keywords)
{
    if (count > cut->positional)
        return false;
    for (Py_ssize_t place = 0; place < MOST_PARAMETERS; place++)
        given[place] = place < count ? args[place] : NULL;
    for (Py_ssize_t each = keywords ? Py_SIZE(keywords) : 0; each-- > 0;) {
        PyObject *name = PyTuple_GetItem(keywords, each);
        Py_ssize_t place = count;
        while (place < MOST_PARAMETERS && cut->names[place] != name) /* both are interned */
            place++;
        if (place == MOST_PARAMETERS)
            return false;
        given[place] = args[count + each];
    }
    return true;
}

/* Starts the short cut for Deck's method `name`. Its body, which follows, gets
 * `self`, that deck's list as `deck`, and the arguments as `given`. */
#define SHORT_CUT(name)                                                                       \
    static PyObject *name##Usual(PyObject *, Deck, PyObject **);                              \
    static PyObject *name##Entry(PyObject *, PyObject *const *, Py_ssize_t, PyObject *);      \
    static struct shortCut name##Cut = {                                                      \
        .definition = {#name, (PyCFunction)(void (*)(void))name##Entry,                       \
                       METH_FASTCALL | METH_KEYWORDS, NULL}};                                 \
    static PyObject *name##Entry(PyObject *self, PyObject *const *args, Py_ssize_t count,     \
                                 PyObject *keywords)                                          \
    {                                                                                         \
        PyObject *given[MOST_PARAMETERS], *result = UNUSUAL;                                  \
        if (isOnC(self) && bindArguments(&name##Cut, given, args, count, keywords))           \
            result = name##Usual(self, &((DeckObject *)self)->cards, given);                  \
        return result || PyErr_Occurred() ? result                                            \
                                          : callMethod(&name##Cut, self, args, count, keywords); \
    }                                                                                         \
    static PyObject *name##Usual(PyObject *self, Deck deck, PyObject **given)

#endif
