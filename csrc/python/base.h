/* What the files of pycards._base share: the objects under Deck and Values, and
 * what the package has told C about its cards. */
#ifndef PYCARDS_BASE_H
#define PYCARDS_BASE_H

#include <Python.h>

#include "codes.h"
#include "list.h"
#include "lock.h"
#include "operations.h"

/* Holds the linked list inside the Python object. Neither reference can be part
 * of a cycle, so the collector never clears them and a finalizer always finds
 * its deck whole. */
typedef struct {
    PyObject ob_base;
    struct deck cards;
    PyObject *pointer; /* to `cards`, for cffi; made on first use */
    PyObject *bytes;   /* a Python deck's store, and NULL in a C deck */
} DeckObject;

static inline Deck listIn(PyObject *deck)
{
    return &((DeckObject *)deck)->cards;
}

/* Both arrays are indexed by code. */
typedef struct {
    PyObject ob_base;
    int64_t numbers[CODES];
    uint8_t places[CODES]; /* in a sort by the numbers */
    bool lacksJoker;       /* then counting a Joker is an error */
} ValuesObject;

enum { CARD_SLOTS = 256, SORT_ORDERS = 8, SUITS = 4 };

/* What the fast paths need from the package. connect() sets it once, for good. */
extern struct package {
    PyTypeObject *baseType, *iteratorType, *valuesType;
    PyObject *deckClass; /* or None, where Deck is a Python deck */
    PyObject *cDeckClass, *randomClass;
    PyObject *cards[CODES], *suits[SUITS];
    /* Dicts that only grow, from text to a code, a Rank and a Suit. */
    PyObject *cardSpellings, *rankSpellings, *suitSpellings;
    uint8_t sortPlaces[SORT_ORDERS][CODES];
    PyObject *pointerAt, *sharedRandomBits;

    /* The parts of int.to_bytes(rng.getrandbits(256), 32, "little"). */
    PyObject *toBytes, *ownRandomBits, *keyBits, *keyBytes, *little;
    PyObject *builtInClassName;

    /* A hash table from a card's address to its code. */
    PyObject *cardInSlot[CARD_SLOTS];
    uint8_t codeInSlot[CARD_SLOTS];
} package;

/* The slot that holds this object, or else the empty one where it would go. */
static inline uint8_t slotFor(PyObject *object)
{
    uint8_t slot = (uint8_t)((uint64_t)(uintptr_t)object * 0x9E3779B97F4A7C15u >> 56);
    while (package.cardInSlot[slot] && package.cardInSlot[slot] != object)
        slot++;
    return slot;
}

/* iterator.c */
extern PyType_Spec iteratorSpec;
PyObject *newIterator(Deck cards);

/* values.c */
extern PyType_Spec valuesSpec;

/* fast_paths.c */
Py_ssize_t deckLength(PyObject *self);
PyObject *deckIterate(PyObject *self);
PyObject *deckSubscript(PyObject *self, PyObject *index);
int deckAssign(PyObject *self, PyObject *index, PyObject *card);
int deckContains(PyObject *self, PyObject *card);
extern struct fastPath *const fastPaths[];

#endif
