/* Fast paths for the usual cases of Deck's everyday methods.
 *
 * Each is named after a method marked @fast_path in pycards/_deck/deck.py, and
 * `given` follows that method's parameters. Anything unusual, and every error,
 * is passed on to the method, so checks and messages exist only there.
 *
 * They earn their code: through the Python methods and cffi alone, the whole
 * programs of `pycards bench` were measured to run 5 to 9 times slower.
 *
 * Making a Python object can run a finalizer, which may change the deck. So a
 * fast path makes its result first, and only then looks at the list.
 */
#include "arguments.h"

enum { MOST_RIFFLES = 1000, MOST_HANDS = 64 };

/* Runs one operation on the lists, and keeps its result in `outcome`. */
#define LOCKED(outcome, operation) \
    LOCK();                        \
    outcome = (operation);         \
    UNLOCK()

static PyObject *noneIfDone(int status)
{
    return status == DONE ? Py_NewRef(Py_None) : UNUSUAL;
}

static PyObject *resultIfDone(PyObject *result, int status)
{
    if (status == DONE)
        return result;
    Py_DECREF(result);
    return UNUSUAL;
}

static PyObject *cardIfFound(int code)
{
    return code < 0 ? UNUSUAL : Py_NewRef(package.cards[code]);
}

static bool isBuiltInClass(PyObject *cls)
{
    return cls == package.deckClass || cls == package.cDeckClass;
}

/* Deck or CDeck, whichever this deck's class derives from; NULL if it is not on C. */
static PyTypeObject *builtInClassOf(PyObject *self)
{
    PyObject *cls = (PyObject *)Py_TYPE(self);
    if (isBuiltInClass(cls))
        return (PyTypeObject *)cls;
    PyObject *found = PyObject_GetAttr(cls, package.builtInClassName);
    bool isBuiltIn = found != Py_None && isBuiltInClass(found);
    Py_XDECREF(found);
    return isBuiltIn ? (PyTypeObject *)found : NULL;
}

static PyObject *newDeckLike(PyObject *self)
{
    PyTypeObject *cls = builtInClassOf(self);
    return cls ? PyType_GenericAlloc(cls, 0) : UNUSUAL;
}

/* Making a deck */

static int fillWithPacks(Deck deck, int packs, int jokers)
{
    struct deck fresh;
    if (52 * packs + jokers > MAX_CARDS || !pycards_allocate_packs(&fresh, packs, jokers))
        return TOO_MANY;
    pycards_release(deck);
    *deck = fresh;
    return DONE;
}

FAST_PATH(__init__) /* cards, packs, jokers, ranks */
{
    int status;
    if (!builtInClassOf(self) || !isNone(given[3]))
        return UNUSUAL;
    if (!given[0]) {
        int packs = 1;
        int jokers = 0;
        if (given[1] && !readCount(given[1], &packs))
            return UNUSUAL;
        if (given[2] && !readCount(given[2], &jokers))
            return UNUSUAL;
        LOCKED(status, fillWithPacks(deck, packs, jokers));
    } else {
        struct codes codes;
        if (given[1] || given[2] || !readCards(given[0], &codes))
            return UNUSUAL;
        LOCKED(status, pycards_fill(deck, codes.each, codes.count));
    }
    return noneIfDone(status);
}

static PyObject *copyOfSlice(PyObject *self, Py_ssize_t start, Py_ssize_t stop)
{
    PyObject *copy = newDeckLike(self);
    if (!copy)
        return UNUSUAL;
    LOCK();
    Py_ssize_t count = PySlice_AdjustIndices(listIn(self)->size, &start, &stop, 1);
    int status = pycards_copy_range(listIn(self), listIn(copy), (int)start, (int)count);
    UNLOCK();
    return resultIfDone(copy, status);
}

FAST_PATH(copy)
{
    return isBuiltInClass((PyObject *)Py_TYPE(self)) ? copyOfSlice(self, 0, MAX_CARDS) : UNUSUAL;
}

/* Order */

FAST_PATH(shuffle) /* seed */
{
    struct seed seed;
    if (!readSeed(given[0], &seed))
        return UNUSUAL;
    LOCK();
    if (seed.isKey)
        pycards_shuffle_keyed(deck, seed.key);
    else
        pycards_shuffle_seeded(deck, seed.number);
    UNLOCK();
    return noneIfDone(DONE);
}

static int riffleFromSeed(Deck deck, int times, const struct seed *seed)
{
    if (seed->isKey)
        return pycards_riffle_keyed(deck, times, seed->key);
    return pycards_riffle_seeded(deck, times, seed->number);
}

FAST_PATH(riffle) /* times, perfect, seed */
{
    int times = 1;
    bool perfect = true;
    int size, status;
    if (given[0] && !readInt(given[0], 0, MOST_RIFFLES, &times))
        return UNUSUAL;
    LOCKED(size, deck->size);
    if (size * times > MOST_RIFFLED || !readFlag(given[1], &perfect))
        return UNUSUAL;
    if (perfect) {
        if (!isNone(given[2]))
            return UNUSUAL;
        LOCKED(status, pycards_riffle(deck, times));
    } else {
        struct seed seed;
        if (!readSeed(given[2], &seed))
            return UNUSUAL;
        LOCKED(status, riffleFromSeed(deck, times, &seed));
    }
    return noneIfDone(status);
}

FAST_PATH(cut) /* count */
{
    int count, status;
    if (!readCount(given[0], &count))
        return UNUSUAL;
    LOCKED(status, pycards_cut(deck, count));
    return noneIfDone(status);
}

/* Call this under the lock. */
static bool valuesCover(const ValuesObject *values, Deck deck)
{
    return !values->lacksJoker || pycards_count(deck, cardsOfRank(JOKER)) == 0;
}

static PyObject *sortByValues(Deck deck, const ValuesObject *values, bool reverse)
{
    uint8_t reversed[CODES];
    for (int code = 0; reverse && code < CODES; code++)
        reversed[code] = (uint8_t)(JOKER_CODE - values->places[code]);
    LOCK();
    bool isCovered = valuesCover(values, deck);
    if (isCovered)
        pycards_sort_by(deck, reverse ? reversed : values->places);
    UNLOCK();
    return isCovered ? noneIfDone(DONE) : UNUSUAL;
}

FAST_PATH(sort) /* key, reverse, by_suit, ace_high */
{
    bool reverse = false;
    bool bySuit = false;
    bool aceHigh = true;
    if (!readFlag(given[1], &reverse) || !readFlag(given[2], &bySuit) ||
        !readFlag(given[3], &aceHigh))
        return UNUSUAL;
    if (!isNone(given[0])) {
        const ValuesObject *values = readValues(given[0]);
        return values && !bySuit && aceHigh ? sortByValues(deck, values, reverse) : UNUSUAL;
    }
    LOCK();
    if (!reverse && !bySuit && aceHigh)
        sort(deck);
    else
        pycards_sort_by(deck, package.sortPlaces[4 * reverse + 2 * bySuit + aceHigh]);
    UNLOCK();
    return noneIfDone(DONE);
}

FAST_PATH(reverse)
{
    LOCK();
    pycards_reverse(deck);
    UNLOCK();
    return noneIfDone(DONE);
}

/* Taking cards */

FAST_PATH(draw)
{
    LOCK();
    Card top = draw(deck);
    int code = top ? codeOf(top) : TOO_FEW;
    freeCard(top);
    UNLOCK();
    return cardIfFound(code);
}

FAST_PATH(draw_at) /* index */
{
    int index, code;
    if (!readIndex(given[0], &index))
        return UNUSUAL;
    LOCKED(code, pycards_draw_at(deck, index));
    return cardIfFound(code);
}

FAST_PATH(pop) /* index */
{
    int index = -1;
    int code;
    if (given[0] && !readIndex(given[0], &index))
        return UNUSUAL;
    LOCKED(code, pycards_draw_at(deck, index));
    return cardIfFound(code);
}

FAST_PATH(deal) /* count */
{
    int count, status;
    if (!readCount(given[0], &count))
        return UNUSUAL;
    PyObject *hand = newDeckLike(self);
    if (!hand)
        return UNUSUAL;
    LOCKED(status, pycards_deal(deck, listIn(hand), count));
    return resultIfDone(hand, status);
}

FAST_PATH(deal_hands) /* players, size */
{
    int players, status;
    int size = -1;
    Deck lists[MOST_HANDS];
    if (!readInt(given[0], 1, MOST_HANDS, &players))
        return UNUSUAL;
    if (!isNone(given[1]) && !readCount(given[1], &size))
        return UNUSUAL;
    PyObject *hands = PyList_New(players);
    if (!hands)
        return NULL;
    for (int player = 0; player < players; player++) {
        PyObject *hand = newDeckLike(self);
        if (!hand)
            return resultIfDone(hands, NO_MEMORY);
        lists[player] = listIn(hand);
        PyList_SetItem(hands, player, hand);
    }
    LOCKED(status, pycards_deal_round(deck, lists, players, size));
    return resultIfDone(hands, status);
}

FAST_PATH(remove) /* card */
{
    struct codes codes;
    int status;
    if (!readCards(given[0], &codes))
        return UNUSUAL;
    LOCKED(status, pycards_remove(deck, codes.each, codes.count));
    return noneIfDone(status);
}

FAST_PATH(clear)
{
    int status;
    LOCKED(status, pycards_fill(deck, NULL, 0));
    return noneIfDone(status);
}

static PyObject *takeMatching(PyObject *self, uint64_t wanted)
{
    PyObject *taken = newDeckLike(self);
    if (!taken)
        return UNUSUAL;
    LOCK();
    pycards_move_matching(listIn(self), listIn(taken), wanted);
    UNLOCK();
    return taken;
}

FAST_PATH(take_rank) /* rank */
{
    uint64_t wanted;
    return readRank(given[0], &wanted) ? takeMatching(self, wanted) : UNUSUAL;
}

FAST_PATH(take_suit) /* suit */
{
    uint64_t wanted;
    return readSuit(given[0], &wanted) ? takeMatching(self, wanted) : UNUSUAL;
}

/* Giving cards */

static PyObject *insertAt(Deck deck, int index, PyObject *cards)
{
    struct codes codes;
    int status;
    if (!readCards(cards, &codes))
        return UNUSUAL;
    LOCKED(status, pycards_insert(deck, index, codes.each, codes.count));
    return noneIfDone(status);
}

FAST_PATH(add) /* cards, bottom */
{
    bool bottom = false;
    if (!readFlag(given[1], &bottom))
        return UNUSUAL;
    return insertAt(deck, bottom ? MAX_CARDS : 0, given[0]);
}

FAST_PATH(insert) /* index, cards */
{
    int index;
    return readIndex(given[0], &index) ? insertAt(deck, index, given[1]) : UNUSUAL;
}

FAST_PATH(append) /* card */
{
    int code, status;
    if (!readCard(given[0], &code))
        return UNUSUAL;
    LOCKED(status, pycards_insert(deck, MAX_CARDS, &(uint8_t){(uint8_t)code}, 1));
    return noneIfDone(status);
}

FAST_PATH(extend) /* cards */
{
    return insertAt(deck, MAX_CARDS, given[0]);
}

static int insertByValues(Deck hand, int code, const ValuesObject *values)
{
    if (!valuesCover(values, hand) || (values->lacksJoker && code == JOKER_CODE))
        return CHANGED;
    return pycards_insert_sorted_by(hand, code, values->places);
}

FAST_PATH(insert_sorted) /* card, key */
{
    const ValuesObject *values = readValues(given[1]);
    int code, status;
    if (!readCard(given[0], &code) || !(values || isNone(given[1])))
        return UNUSUAL;
    LOCKED(status, values ? insertByValues(deck, code, values) : pycards_insert_sorted(deck, code));
    return noneIfDone(status);
}

FAST_PATH(deal_into) /* hand, count */
{
    Deck hand = readDeck(given[0]);
    int count, status;
    if (!hand || hand == deck || !readCount(given[1], &count))
        return UNUSUAL;
    LOCKED(status, pycards_deal_into(deck, hand, count));
    return noneIfDone(status);
}

FAST_PATH(move_to) /* other, bottom */
{
    Deck other = readDeck(given[0]);
    bool bottom = false;
    int status;
    if (!other || other == deck || !readFlag(given[1], &bottom))
        return UNUSUAL;
    LOCKED(status, pycards_move_all(deck, other, bottom));
    return noneIfDone(status);
}

/* Looking */

static int countMatching(Deck deck, uint64_t wanted)
{
    int count;
    LOCKED(count, pycards_count(deck, wanted));
    return count;
}

FAST_PATH(count) /* card */
{
    int code;
    if (!readCard(given[0], &code))
        return UNUSUAL;
    return PyLong_FromLong(countMatching(deck, (uint64_t)1 << code));
}

FAST_PATH(index) /* card, start, stop */
{
    int code, place;
    if (!readCard(given[0], &code) || given[1] || given[2])
        return UNUSUAL;
    LOCKED(place, pycards_find(deck, code, 0, MAX_CARDS));
    return place < 0 ? UNUSUAL : PyLong_FromLong(place);
}

FAST_PATH(count_rank) /* rank */
{
    uint64_t wanted;
    return readRank(given[0], &wanted) ? PyLong_FromLong(countMatching(deck, wanted)) : UNUSUAL;
}

FAST_PATH(count_suit) /* suit */
{
    uint64_t wanted;
    return readSuit(given[0], &wanted) ? PyLong_FromLong(countMatching(deck, wanted)) : UNUSUAL;
}

static PyObject *copyMatching(PyObject *self, uint64_t wanted)
{
    int status;
    PyObject *copy = newDeckLike(self);
    if (!copy)
        return UNUSUAL;
    LOCKED(status, pycards_copy_matching(listIn(self), listIn(copy), wanted));
    return resultIfDone(copy, status);
}

FAST_PATH(of_rank) /* rank */
{
    uint64_t wanted;
    return readRank(given[0], &wanted) ? copyMatching(self, wanted) : UNUSUAL;
}

FAST_PATH(of_suit) /* suit */
{
    uint64_t wanted;
    return readSuit(given[0], &wanted) ? copyMatching(self, wanted) : UNUSUAL;
}

FAST_PATH(has) /* cards */
{
    struct codes codes;
    bool hasAll;
    if (!readCards(given[0], &codes))
        return UNUSUAL;
    LOCKED(hasAll, pycards_has(deck, codes.each, codes.count));
    return PyBool_FromLong(hasAll);
}

FAST_PATH(total) /* values */
{
    const ValuesObject *values = readValues(given[0]);
    if (!values)
        return UNUSUAL;
    LOCK();
    bool isCovered = valuesCover(values, deck);
    int64_t total = pycards_total(deck, values->numbers);
    UNLOCK();
    return isCovered ? PyLong_FromLongLong(total) : UNUSUAL;
}

FAST_PATH(_codes)
{
    struct codes codes;
    if (!readCards(self, &codes))
        return UNUSUAL;
    return PyBytes_FromStringAndSize((char *)codes.each, codes.count);
}

FAST_PATH(__bytes__)
{
    return _codesUsual(self, deck, given);
}

/* Python reaches these through the type's slots. */

static struct fastPath lengthPath = {.definition.ml_name = "__len__"};
static struct fastPath iteratePath = {.definition.ml_name = "__iter__"};
static struct fastPath subscriptPath = {.definition.ml_name = "__getitem__"};
static struct fastPath assignPath = {.definition.ml_name = "__setitem__"};
static struct fastPath deletePath = {.definition.ml_name = "__delitem__"};
static struct fastPath containsPath = {.definition.ml_name = "__contains__"};

/* Takes over the reference. -1 is an error. */
static Py_ssize_t numberFrom(PyObject *result)
{
    Py_ssize_t number = result ? PyLong_AsSsize_t(result) : -1;
    Py_XDECREF(result);
    return number;
}

Py_ssize_t deckLength(PyObject *self)
{
    int size;
    if (!isOnC(self))
        return numberFrom(callMethod(&lengthPath, self, NULL, 0, NULL));
    LOCKED(size, deckSize(listIn(self)));
    return size;
}

PyObject *deckIterate(PyObject *self)
{
    if (!isOnC(self))
        return callMethod(&iteratePath, self, NULL, 0, NULL);
    return newIterator(listIn(self));
}

static PyObject *usualSubscript(PyObject *self, PyObject *given)
{
    int index, code;
    Py_ssize_t start, stop, step;
    if (readIndex(given, &index)) {
        LOCKED(code, pycards_peek(listIn(self), index));
        return cardIfFound(code);
    }
    if (!PySlice_Check(given))
        return UNUSUAL;
    if (PySlice_Unpack(given, &start, &stop, &step) < 0) {
        if (PyErr_ExceptionMatches(PyExc_ValueError)) /* a step of zero */
            PyErr_Clear();
        return UNUSUAL;
    }
    return step == 1 ? copyOfSlice(self, start, stop) : UNUSUAL;
}

PyObject *deckSubscript(PyObject *self, PyObject *index)
{
    PyObject *result = isOnC(self) ? usualSubscript(self, index) : UNUSUAL;
    if (result || PyErr_Occurred())
        return result;
    return callMethod(&subscriptPath, self, &index, 1, NULL);
}

/* For these two, no card means `del`. */
static bool usualAssign(Deck deck, PyObject *given, PyObject *card)
{
    int index, code, status;
    if (!readIndex(given, &index))
        return false;
    if (!card) {
        LOCKED(code, pycards_draw_at(deck, index));
        return code >= 0;
    }
    if (!readCard(card, &code))
        return false;
    LOCKED(status, pycards_set(deck, index, code));
    return status == DONE;
}

int deckAssign(PyObject *self, PyObject *index, PyObject *card)
{
    if (isOnC(self) && usualAssign(listIn(self), index, card))
        return 0;
    if (PyErr_Occurred())
        return -1;
    PyObject *args[] = {index, card};
    PyObject *result;
    if (card)
        result = callMethod(&assignPath, self, args, 2, NULL);
    else
        result = callMethod(&deletePath, self, args, 1, NULL);
    Py_XDECREF(result);
    return result ? 0 : -1;
}

int deckContains(PyObject *self, PyObject *given)
{
    int code;
    if (!isOnC(self) || !readCard(given, &code))
        return (int)numberFrom(callMethod(&containsPath, self, &given, 1, NULL));
    LOCK();
    Card card = listIn(self)->head;
    while (card && codeOf(card) != code)
        card = card->next;
    UNLOCK();
    return card != NULL;
}

struct fastPath *const fastPaths[] = {
    &__init__Path,   &copyPath,       &shufflePath,   &rifflePath,        &cutPath,
    &sortPath,       &reversePath,    &drawPath,      &draw_atPath,       &dealPath,
    &deal_handsPath, &removePath,     &clearPath,     &take_rankPath,     &take_suitPath,
    &addPath,        &insertPath,     &deal_intoPath, &insert_sortedPath, &move_toPath,
    &countPath,      &count_rankPath, &_codesPath,    &count_suitPath,    &lengthPath,
    &iteratePath,    &subscriptPath,  &assignPath,    &deletePath,        &containsPath,
    &popPath,        &appendPath,     &extendPath,    &of_rankPath,       &of_suitPath,
    &hasPath,        &totalPath,      &__bytes__Path, &indexPath,         NULL,
};
