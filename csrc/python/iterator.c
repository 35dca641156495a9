/* An iterator over a snapshot of a deck, which may then change freely. */
#include "base.h"

typedef struct {
    PyObject ob_base;
    int next, count;
    uint8_t codes[];
} Iterator;

PyObject *newIterator(Deck cards)
{
    int room = 24; /* enough for most hands */
    for (;;) {
        /* Raw memory, unlike an object that the collector tracks, runs no finalizer. */
        Iterator *self = PyObject_Malloc(sizeof *self + (size_t)room);
        if (!self)
            return PyErr_NoMemory();
        LOCK();
        self->count = pycards_copy_codes(cards, self->codes, room);
        UNLOCK();
        self->next = 0;
        if (self->count <= room)
            return PyObject_Init((PyObject *)self, package.iteratorType);
        room = self->count;
        PyObject_Free(self);
    }
}

static void freeIterator(PyObject *self)
{
    PyObject_Free(self);
    Py_DECREF(package.iteratorType);
}

static PyObject *nextCard(Iterator *self)
{
    int place = self->next; /* read once, in case threads share the iterator */
    if (place >= self->count)
        return NULL;
    self->next = place + 1;
    return Py_NewRef(package.cards[self->codes[place]]);
}

static PyObject *cardsLeft(PyObject *object, PyObject *nothing)
{
    Iterator *self = (Iterator *)object;
    return PyLong_FromLong(self->count - self->next);
}

/* Copies and pickles as an iterator over a tuple of the cards left. */
static PyObject *reduce(PyObject *object, PyObject *nothing)
{
    Iterator *self = (Iterator *)object;
    int first = self->next;
    PyObject *left = PyTuple_New(self->count - first);
    for (int place = first; left && place < self->count; place++)
        PyTuple_SetItem(left, place - first, Py_NewRef(package.cards[self->codes[place]]));
    return Py_BuildValue("O(N)", PyDict_GetItemString(PyEval_GetBuiltins(), "iter"), left);
}

static PyMethodDef methods[] = {
    {"__length_hint__", cardsLeft, METH_NOARGS, NULL},
    {"__reduce__", reduce, METH_NOARGS, NULL},
    {0},
};

static PyType_Slot slots[] = {
    {Py_tp_dealloc, freeIterator},
    {Py_tp_iter, PyObject_SelfIter},
    {Py_tp_iternext, nextCard},
    {Py_tp_methods, methods},
    {0},
};

PyType_Spec iteratorSpec = {
    .name = "pycards._base.DeckIterator",
    .basicsize = sizeof(Iterator),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION | Py_TPFLAGS_IMMUTABLETYPE,
    .slots = slots,
};
