/* Reading the usual arguments of a fast path. Each function takes NULL for an
 * argument that was not given. For anything unusual it returns false or NULL,
 * and raises nothing itself: an error can come only from an integer's __index__,
 * or from drawing a seed. */
#ifndef PYCARDS_ARGUMENTS_H
#define PYCARDS_ARGUMENTS_H

#include "dispatch.h"

static inline bool isNone(PyObject *given)
{
    return !given || given == Py_None;
}

/* Leaves the default in `flag` if the argument was not given. */
static inline bool readFlag(PyObject *given, bool *flag)
{
    if (given)
        *flag = given == Py_True;
    return !given || given == Py_True || given == Py_False;
}

/* An int, or any other integer, such as numpy's. That one may run Python code,
 * and can fail with anything but a TypeError. */
static inline bool readInt(PyObject *given, int lowest, int highest, int *number)
{
    int overflow;
    if (!given || !(PyLong_CheckExact(given) || PyIndex_Check(given)))
        return false;
    long value = PyLong_AsLongAndOverflow(given, &overflow);
    if (value == -1 && PyErr_Occurred()) {
        if (PyErr_ExceptionMatches(PyExc_TypeError))
            PyErr_Clear();
        return false;
    }
    *number = (int)value;
    return !overflow && lowest <= value && value <= highest;
}

static inline bool readCount(PyObject *given, int *count)
{
    return readInt(given, 0, MAX_CARDS, count);
}

static inline bool readIndex(PyObject *given, int *index)
{
    return readInt(given, -MAX_CARDS, MAX_CARDS, index);
}

static inline bool readCardObject(PyObject *given, int *code)
{
    uint8_t slot = slotFor(given);
    *code = package.codeInSlot[slot];
    return package.cardInSlot[slot] != NULL;
}

/* What text is known to spell, or else the argument as it is. */
static inline PyObject *meaningOf(PyObject *given, PyObject *spellings)
{
    return given && PyUnicode_CheckExact(given) ? PyDict_GetItem(spellings, given) : given;
}

static inline bool readCard(PyObject *given, int *code)
{
    if (!given)
        return false;
    if (PyUnicode_CheckExact(given))
        return readInt(meaningOf(given, package.cardSpellings), 0, JOKER_CODE, code);
    return readCardObject(given, code);
}

/* These two give the set of cards that the argument stands for. */
static inline bool readRank(PyObject *given, uint64_t *wanted)
{
    int rank;
    if (!readInt(meaningOf(given, package.rankSpellings), TWO, JOKER, &rank))
        return false;
    *wanted = cardsOfRank((enum Rank)rank);
    return true;
}

static inline bool readSuit(PyObject *given, uint64_t *wanted)
{
    PyObject *meaning = meaningOf(given, package.suitSpellings);
    for (int suit = 0; suit < SUITS; suit++) {
        *wanted = cardsOfSuit((enum Suit)suit);
        if (meaning == package.suits[suit])
            return true;
    }
    return false;
}

static inline const ValuesObject *readValues(PyObject *given)
{
    bool isValues = given && PyObject_TypeCheck(given, package.valuesType);
    return isValues ? (ValuesObject *)given : NULL;
}

static inline Deck readDeck(PyObject *given)
{
    bool isDeck = given && PyObject_TypeCheck(given, package.baseType) && isOnC(given);
    return isDeck ? listIn(given) : NULL;
}

enum { MOST_READ = 1024 };

struct codes {
    int count;
    uint8_t each[MOST_READ];
};

static inline bool readItem(PyObject *listOrTuple, Py_ssize_t index, int *code)
{
#ifdef Py_GIL_DISABLED
    PyObject *card = PySequence_GetItem(listOrTuple, index);
    PyErr_Clear(); /* another thread may have shortened the list */
    bool isCard = readCard(card, code);
    Py_XDECREF(card);
    return isCard;
#else
    if (PyList_CheckExact(listOrTuple))
        return readCard(PyList_GetItem(listOrTuple, index), code);
    return readCard(PyTuple_GetItem(listOrTuple, index), code);
#endif
}

/* A card, or a list, a tuple or a C deck of not too many. */
static inline bool readCards(PyObject *given, struct codes *codes)
{
    int code;
    if (given && (PyList_CheckExact(given) || PyTuple_CheckExact(given))) {
        Py_ssize_t count = Py_SIZE(given);
        if (count > MOST_READ)
            return false;
        for (Py_ssize_t place = 0; place < count; place++) {
            if (!readItem(given, place, &code))
                return false;
            codes->each[place] = (uint8_t)code;
        }
        codes->count = (int)count;
        return true;
    }
    if (readCard(given, &code)) {
        codes->count = 1;
        codes->each[0] = (uint8_t)code;
        return true;
    }
    Deck deck = readDeck(given);
    if (!deck)
        return false;
    LOCK();
    codes->count = pycards_copy_codes(deck, codes->each, MOST_READ);
    UNLOCK();
    return codes->count <= MOST_READ;
}

enum { KEY_BYTES = 32 };

struct seed {
    bool isKey;
    uint64_t number;
    uint8_t key[KEY_BYTES];
};

/* Takes 256 bits from a Random, or for None from the random module. */
static inline bool drawKey(PyObject *rng, uint8_t *key)
{
    PyObject *bits;
    if (isNone(rng))
        bits = PyObject_CallFunctionObjArgs(package.sharedRandomBits, package.keyBits, NULL);
    else
        bits = PyObject_CallMethodObjArgs(rng, package.ownRandomBits, package.keyBits, NULL);
    if (!bits)
        return false;
    PyObject *bytes =
        PyObject_CallFunctionObjArgs(package.toBytes, bits, package.keyBytes, package.little, NULL);
    Py_DECREF(bits);
    if (!bytes)
        return false;
    memcpy(key, PyBytes_AsString(bytes), KEY_BYTES);
    Py_DECREF(bytes);
    return true;
}

/* None, an int or a Random of no subclass. Drawing a key changes the generator,
 * so read this last. Unlike the others, it can fail with a MemoryError. */
static inline bool readSeed(PyObject *given, struct seed *seed)
{
    seed->isKey = isNone(given) || (PyObject *)Py_TYPE(given) == package.randomClass;
    if (seed->isKey)
        return drawKey(given, seed->key);
    if (!PyLong_CheckExact(given))
        return false;
    seed->number = PyLong_AsUnsignedLongLong(given);
    bool fits = !PyErr_Occurred();
    PyErr_Clear();
    return fits;
}

#endif
