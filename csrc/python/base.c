/* The module pycards._base. It shares one file with the module that cffi makes. */
#include "comparing.h"
#include "dispatch.h"

#include <structmember.h>

struct package package;

/* There is no function to make a deck: Python zeroes a new object, and that is
 * an empty list. */
static void freeDeckObject(DeckObject *self)
{
    PyTypeObject *cls = Py_TYPE((PyObject *)self);
    LOCK();
    pycards_release(&self->cards);
    UNLOCK();
    Py_XDECREF(self->pointer);
    Py_XDECREF(self->bytes);
    ((freefunc)PyType_GetSlot(cls, Py_tp_free))(self);
    Py_DECREF(cls);
}

/* The pointer does not keep its deck alive: whoever uses it must hold the deck. */
static PyObject *getPointer(PyObject *object, void *nothing)
{
    DeckObject *self = (DeckObject *)object;
    LOCK();
    PyObject *pointer = self->pointer;
    UNLOCK();
    if (pointer)
        return Py_NewRef(pointer);

    pointer = PyObject_CallFunction(package.pointerAt, "N", PyLong_FromVoidPtr(&self->cards));
    LOCK();
    if (!self->pointer) /* unless another thread came first */
        self->pointer = Py_XNewRef(pointer);
    UNLOCK();
    return pointer;
}

static PyGetSetDef attributes[] = {{.name = "_pointer", .get = getPointer}, {0}};

static PyMemberDef members[] = {
    {.name = "_bytes", .type = T_OBJECT_EX, .offset = offsetof(DeckObject, bytes)},
    {0},
};

static PyType_Slot slots[] = {
    {Py_tp_dealloc, freeDeckObject},
    {Py_tp_getset, attributes},
    {Py_tp_members, members},
    {Py_tp_iter, deckIterate},
    {Py_sq_length, deckLength},
    {Py_mp_length, deckLength},
    {Py_sq_contains, deckContains},
    {Py_mp_subscript, deckSubscript},
    {Py_mp_ass_subscript, deckAssign},
    {0},
};

static PyType_Spec baseSpec = {
    .name = "pycards._base.DeckBase",
    .basicsize = sizeof(DeckObject),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_IMMUTABLETYPE,
    .slots = slots,
};

/* Returns False, and changes nothing, if the package was imported before. */
static PyObject *connectToPackage(PyObject *module, PyObject *args)
{
    PyObject *cards, *suits, *places;
    if (package.cards[0])
        return Py_NewRef(Py_False);
    if (!PyArg_ParseTuple(args, "OOOO!O!O!O!O!SOO", &package.deckClass, &package.cDeckClass,
                          &package.randomClass, &PyTuple_Type, &cards, &PyTuple_Type, &suits,
                          &PyDict_Type, &package.cardSpellings, &PyDict_Type,
                          &package.rankSpellings, &PyDict_Type, &package.suitSpellings, &places,
                          &package.pointerAt, &package.sharedRandomBits))
        return NULL;
    if (PyTuple_Size(cards) != CODES || PyTuple_Size(suits) != SUITS ||
        PyBytes_Size(places) != sizeof package.sortPlaces)
        return PyErr_Format(PyExc_ImportError, "the C extension is from another version");

    Py_INCREF(args); /* keeps all that is borrowed from it, for good */
    memcpy(package.sortPlaces, PyBytes_AsString(places), sizeof package.sortPlaces);
    for (int suit = 0; suit < SUITS; suit++)
        package.suits[suit] = PyTuple_GetItem(suits, suit);
    for (uint8_t code = 0; code < CODES; code++) {
        PyObject *card = PyTuple_GetItem(cards, code);
        package.cards[code] = card;
        uint8_t slot = slotFor(card);
        package.cardInSlot[slot] = card;
        package.codeInSlot[slot] = code;
    }
    return Py_NewRef(Py_True);
}

PyObject *makeStrengthFastPath(PyObject *module, PyObject *args); /* in strength.c */

static PyMethodDef functions[] = {
    {"connect", connectToPackage, METH_VARARGS, NULL},
    {"fast_path", makeFastPath, METH_VARARGS, NULL},
    {"strength_fast_path", makeStrengthFastPath, METH_VARARGS, NULL},
    {0},
};

static struct PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "pycards._base",
    .m_size = -1,
    .m_methods = functions,
};

/* Stops at the first that fails. The base type is last, and so marks success. */
static bool makeConstants(void)
{
    return (package.iteratorType = (PyTypeObject *)PyType_FromSpec(&iteratorSpec)) &&
           (package.valuesType = (PyTypeObject *)PyType_FromSpec(&valuesSpec)) &&
           (package.ownRandomBits = PyUnicode_InternFromString("getrandbits")) &&
           (package.toBytes = PyObject_GetAttrString((PyObject *)&PyLong_Type, "to_bytes")) &&
           (package.keyBits = PyLong_FromLong(256)) &&
           (package.keyBytes = PyLong_FromLong(32)) &&
           (package.little = PyUnicode_InternFromString("little")) &&
           (package.builtInClassName = PyUnicode_InternFromString("_built_in_class")) &&
           (package.baseType = (PyTypeObject *)PyType_FromSpec(&baseSpec));
}

PyMODINIT_FUNC PyInit__base(void)
{
    if (!package.baseType && !makeConstants())
        return NULL;
    PyObject *names = fastPathNames();
    if (!names)
        return NULL;
    PyObject *module = PyModule_Create(&definition);
    if (module && (PyModule_AddType(module, package.baseType) < 0 ||
                   PyModule_AddType(module, package.valuesType) < 0 ||
                   !pycards_add_comparing_bases(module) ||
                   PyModule_AddObjectRef(module, "FAST_PATHS", names) < 0))
        Py_CLEAR(module);
    Py_DECREF(names);
#ifdef Py_GIL_DISABLED
    if (module)
        PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#endif
    return module;
}
