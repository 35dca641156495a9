/* The bases that let cards, suits and ranks hash, and make their usual
 * comparisons, without running Python. pycards/_cards/comparing.py has the same. */
#include "comparing.h"

#include <structmember.h>

typedef struct {
    PyObject ob_base;
    unsigned int number; /* what it sorts by: a card's hash, or a suit's value */
} Numbered;

enum { SUITS = 4 };

static const char *const suitNames[SUITS] = {"hearts", "spades", "clubs", "diamonds"};
static PyObject *internedSuitNames[SUITS];
static richcmpfunc compareInts;

static unsigned int numberOf(PyObject *self)
{
    return ((Numbered *)self)->number;
}

static bool isEquality(int op)
{
    return op == Py_EQ || op == Py_NE;
}

/* Python's macros for returning a constant will not do. In some headers they skip
 * the reference count, which is right only for the newest Pythons. */
static PyObject *compareNumbers(unsigned int one, unsigned int other, int op)
{
    bool holds;
    if (one == other)
        holds = op == Py_EQ || op == Py_LE || op == Py_GE;
    else if (one < other)
        holds = op == Py_NE || op == Py_LT || op == Py_LE;
    else
        holds = op == Py_NE || op == Py_GT || op == Py_GE;
    return Py_NewRef(holds ? Py_True : Py_False);
}

static bool isTextOrInt(PyObject *other)
{
    return PyUnicode_Check(other) || PyLong_CheckExact(other);
}

/* Unequal, unless the rule in pycards/_cards/spelling.py raises. */
static PyObject *refuseSpelling(PyObject *self, PyObject *other)
{
    PyObject *nothing = PyObject_CallMethod(self, "_refuse_spelling", "(O)", other);
    if (!nothing)
        return NULL;
    Py_DECREF(nothing);
    return Py_NewRef(Py_NotImplemented);
}

static PyObject *compareCards(PyObject *self, PyObject *other, int op)
{
    if (Py_TYPE(other) == Py_TYPE(self))
        return compareNumbers(numberOf(self), numberOf(other), op);
    if (isEquality(op) && isTextOrInt(other))
        return refuseSpelling(self, other);
    return Py_NewRef(Py_NotImplemented); /* a rank or a suit is asked next, and refuses a card */
}

static bool isCard(PyObject *other)
{
    return PyType_GetSlot(Py_TYPE(other), Py_tp_richcompare) == (void *)compareCards;
}

static Py_hash_t hashCard(PyObject *self)
{
    return (Py_hash_t)numberOf(self);
}

/* -1 unless this is text, and just the name of a suit. */
static int suitNamed(PyObject *name)
{
    for (int suit = 0; suit < SUITS; suit++)
        if (name == internedSuitNames[suit]) /* as any literal is */
            return suit;
    for (int suit = 0; suit < SUITS && PyUnicode_Check(name); suit++)
        if (PyUnicode_CompareWithASCIIString(name, suitNames[suit]) == 0)
            return suit;
    return -1;
}

static PyObject *compareSuits(PyObject *self, PyObject *other, int op)
{
    if (Py_TYPE(other) == Py_TYPE(self))
        return compareNumbers(numberOf(self), numberOf(other), op);
    if (!isEquality(op))
        return Py_NewRef(Py_NotImplemented);
    int named = suitNamed(other);
    if (named >= 0)
        return compareNumbers(numberOf(self), (unsigned int)named, op);
    if (isTextOrInt(other) || isCard(other))
        return refuseSpelling(self, other);
    return Py_NewRef(Py_NotImplemented);
}

static Py_hash_t hashSuit(PyObject *self)
{
    return PyObject_Hash(internedSuitNames[numberOf(self) % SUITS]);
}

static PyObject *compareRanks(PyObject *self, PyObject *other, int op)
{
    bool isNumber = Py_TYPE(other) == Py_TYPE(self) || PyLong_CheckExact(other);
    if (!isNumber && isEquality(op) && (PyUnicode_Check(other) || isCard(other)))
        return refuseSpelling(self, other);
    return compareInts(self, other, op); /* which checks that both are ints */
}

static PyMemberDef members[] = {
    {.name = "_number", .type = T_UINT, .offset = offsetof(Numbered, number)},
    {0},
};

static PyType_Slot cardSlots[] = {
    {Py_tp_richcompare, compareCards},
    {Py_tp_hash, hashCard},
    {Py_tp_members, members},
    {0},
};

static PyType_Slot suitSlots[] = {
    {Py_tp_richcompare, compareSuits},
    {Py_tp_hash, hashSuit},
    {Py_tp_members, members},
    {0},
};

static PyType_Slot rankSlots[] = {{Py_tp_richcompare, compareRanks}, {0}};

static bool addBase(PyObject *module, const char *name, int size, PyType_Slot *slots)
{
    PyType_Spec spec = {
        .name = name,
        .basicsize = size,
        .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_IMMUTABLETYPE,
        .slots = slots,
    };
    PyObject *type = PyType_FromSpec(&spec);
    bool isAdded = type && PyModule_AddType(module, (PyTypeObject *)type) == 0;
    Py_XDECREF(type);
    return isAdded;
}

bool pycards_add_comparing_bases(PyObject *module)
{
    compareInts = (richcmpfunc)PyType_GetSlot(&PyLong_Type, Py_tp_richcompare);
    for (int suit = 0; suit < SUITS; suit++) {
        internedSuitNames[suit] = PyUnicode_InternFromString(suitNames[suit]);
        if (!internedSuitNames[suit])
            return false;
    }
    /* A rank's base has no fields, so that Rank can derive from int too. */
    return addBase(module, "pycards._base.CardBase", sizeof(Numbered), cardSlots) &&
           addBase(module, "pycards._base.SuitBase", sizeof(Numbered), suitSlots) &&
           addBase(module, "pycards._base.RankBase", sizeof(PyObject), rankSlots);
}
