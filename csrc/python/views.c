#include "views.h"

enum field { SEAT, HAND, LEGAL_MOVES, OTHER_HAND_SIZE, PILE_SIZE, BOOKS, HISTORY, HAND_SIZES };
enum { FIELDS = HAND_SIZES + 1 };

static const char *const FIELD_NAMES[FIELDS] = {
    "seat", "hand", "legal_moves", "other_hand_size", "pile_size", "books", "history", "hand_sizes",
};

static PyObject *fieldNames[FIELDS], *dictName, *cacheName;

bool pycards_prepare_views(void)
{
    for (int field = 0; field < FIELDS; field++) {
        fieldNames[field] = PyUnicode_InternFromString(FIELD_NAMES[field]);
        if (!fieldNames[field])
            return false;
    }
    dictName = PyUnicode_InternFromString("__dict__");
    if (!dictName)
        return false;
    cacheName = PyUnicode_InternFromString("_cache");
    return cacheName != NULL;
}

bool pycards_start_viewer(struct viewer *viewer, PyObject *parts, PyObject *template,
                          PyObject *cache)
{
    viewer->allParts = Py_NewRef(parts);
    viewer->template = Py_NewRef(template);
    viewer->cache = Py_NewRef(cache);
    struct parts *into = &viewer->parts;
    return PyArg_ParseTuple(parts, "OOOOOOOOOOOO", &into->newView, &into->dealtClass, &into->cards,
                            &into->ranks, &into->asked, &into->gave, &into->fished,
                            &into->fishedLuckily, &into->missed, &into->booked, &into->hiddenDraws,
                            &into->hiddenDeals);
}

void pycards_clear_viewer(struct viewer *viewer)
{
    Py_CLEAR(viewer->allParts);
    Py_CLEAR(viewer->template);
    Py_CLEAR(viewer->cache);
    Py_CLEAR(viewer->books);
    for (int seat = 0; seat < MOST_SEATS; seat++)
        Py_CLEAR(viewer->histories[seat]);
}

/* Tuples. A failure passes along these as NULL, so only the last result needs a check. */

/* Borrows an item. */
static PyObject *at(PyObject *tuple, int index)
{
    return tuple ? PyTuple_GetItem(tuple, index) : NULL;
}

/* Hands an item over to a new tuple. If there is no item, it drops the tuple. */
static void put(PyObject **tuple, int index, PyObject *item)
{
    if (!item || PyTuple_SetItem(*tuple, index, item) < 0)
        Py_CLEAR(*tuple);
}

PyObject *pycards_tuple_of(const int *numbers, int count)
{
    PyObject *tuple = PyTuple_New(count);
    for (int place = 0; tuple && place < count; place++)
        put(&tuple, place, PyLong_FromLong(numbers[place]));
    return tuple;
}

/* The items at these indexes. */
static PyObject *pick(PyObject *items, const uint8_t *indexes, int count)
{
    PyObject *tuple = PyTuple_New(count);
    for (int place = 0; tuple && place < count; place++)
        put(&tuple, place, Py_XNewRef(at(items, indexes[place])));
    return tuple;
}

/* Cards */

/* Sorted by rank, as insert_sorted leaves them: within a rank, in the order given. */
static PyObject *sortedCards(const struct parts *parts, const uint8_t *codes, int count)
{
    uint8_t sorted[FULL_PACK];
    int starts[RANKS + 1] = {0};
    for (int place = 0; place < count; place++)
        starts[codes[place] / 4 + 1]++;
    for (int rank = 1; rank < RANKS; rank++)
        starts[rank] += starts[rank - 1];
    for (int place = 0; place < count; place++)
        sorted[starts[codes[place] / 4]++] = codes[place];
    return pick(parts->cards, sorted, count);
}

/* The engine keeps a hand with its latest card on top. */
static PyObject *handOf(const struct parts *parts, const struct deck *hand)
{
    uint8_t oldestFirst[FULL_PACK];
    int place = hand->size;
    for (Card card = hand->head; card; card = card->next)
        oldestFirst[--place] = (uint8_t)codeOf(card);
    return sortedCards(parts, oldestFirst, hand->size);
}

static PyObject *legalMoves(const struct parts *parts, const struct game *game, int seat)
{
    uint8_t ranks[RANKS];
    int count = 0;
    if (seat == game->turn && !game->isOver) {
        FOR_EACH_RANK (rank, game->seats[seat].ranks)
            ranks[count++] = (uint8_t)(rank - TWO);
    }
    return pick(parts->ranks, ranks, count);
}

static PyObject *handSizes(const struct game *game)
{
    int sizes[MOST_SEATS];
    for (int seat = 0; seat < game->players; seat++)
        sizes[seat] = game->seats[seat].hand.size;
    return pycards_tuple_of(sizes, game->players);
}

/* Books */

/* `counts` has the books of each rank, of which pairs allow two. */
static PyObject *booksOfSeat(const struct parts *parts, const uint8_t *counts)
{
    uint8_t ranks[FULL_PACK / 2];
    int count = 0;
    for (int rank = TWO; rank <= ACE; rank++)
        for (int book = 0; book < counts[rank]; book++)
            ranks[count++] = (uint8_t)(rank - TWO);
    return pick(parts->ranks, ranks, count);
}

static PyObject *booksInLog(const struct parts *parts, const struct game *game)
{
    uint8_t counts[MOST_SEATS][BY_RANK] = {{0}};
    for (int place = 0; place < game->log->count; place++) {
        const struct event *event = &game->log->events[place];
        if (event->happening == BOOKED)
            counts[event->seat][event->rank]++;
    }
    PyObject *books = PyTuple_New(game->players);
    for (int seat = 0; books && seat < game->players; seat++)
        put(&books, seat, booksOfSeat(parts, counts[seat]));
    return books;
}

static PyObject *booksOf(struct viewer *viewer, const struct game *game)
{
    int count = 0;
    for (int seat = 0; seat < game->players; seat++)
        count += game->seats[seat].books;
    if (!viewer->books || count != viewer->bookCount) {
        Py_CLEAR(viewer->books);
        viewer->books = booksInLog(&viewer->parts, game);
        viewer->bookCount = count;
    }
    return Py_XNewRef(viewer->books);
}

/* History */

/* Unlike the other events, these are too many to make beforehand. */
static PyObject *ownDeal(const struct parts *parts, const struct log *log, struct event event)
{
    PyObject *cards = sortedCards(parts, log->dealt + event.first, event.count);
    if (!cards)
        return NULL;
    return PyObject_CallFunction(parts->dealtClass, "iiN", event.seat, event.count, cards);
}

/* An event as this seat sees it. All that keeps the others' cards hidden is here. */
static PyObject *eventSeenBy(const struct parts *parts, const struct log *log, struct event event,
                             int seat)
{
    bool isOwn = event.seat == seat;
    PyObject *seen = NULL;
    switch ((enum happening)event.happening) {
    case DEALT:
        if (isOwn)
            return ownDeal(parts, log, event);
        seen = at(at(parts->hiddenDeals, event.seat), event.count);
        break;
    case ASKED:
        seen = at(at(at(parts->asked, event.seat), event.rank - TWO), event.target);
        break;
    case GAVE:
        seen = at(at(at(parts->gave, event.seat), event.rank - TWO), event.suits);
        break;
    case FISHED:
        if (isOwn)
            seen = at(at(parts->fished, event.seat), event.code);
        else
            seen = at(parts->hiddenDraws, event.seat);
        break;
    case FISHED_LUCKILY:
        seen = at(at(parts->fishedLuckily, event.seat), event.code);
        break;
    case MISSED:
        seen = at(parts->missed, event.seat);
        break;
    case BOOKED:
        seen = at(at(parts->booked, event.seat), event.rank - TWO);
        break;
    }
    return Py_XNewRef(seen);
}

/* The seat's last history and the events since, in a new tuple, as a bot may keep the last. */
static PyObject *historyOf(struct viewer *viewer, const struct log *log, int seat)
{
    PyObject *last = viewer->histories[seat];
    int first = last ? (int)PyTuple_Size(last) : 0;
    PyObject *since = PyTuple_New(log->count - first);
    for (int place = first; since && place < log->count; place++)
        put(&since, place - first, eventSeenBy(&viewer->parts, log, log->events[place], seat));
    if (!since)
        return NULL;

    PyObject *history = last ? PySequence_Concat(last, since) : Py_NewRef(since);
    Py_DECREF(since);
    if (history) {
        viewer->histories[seat] = Py_NewRef(history);
        Py_XDECREF(last);
    }
    return history;
}

/* The view */

/* Takes the value over. */
static bool setField(PyObject *fields, enum field field, PyObject *value)
{
    bool isSet = value && PyDict_SetItem(fields, fieldNames[field], value) == 0;
    Py_XDECREF(value);
    return isSet;
}

static bool setFields(PyObject *fields, struct viewer *viewer, const struct game *game, int seat)
{
    const struct parts *parts = &viewer->parts;
    const struct seat *next = &game->seats[(seat + 1) % game->players];
    return setField(fields, SEAT, PyLong_FromLong(seat)) &&
           setField(fields, HAND, handOf(parts, &game->seats[seat].hand)) &&
           setField(fields, LEGAL_MOVES, legalMoves(parts, game, seat)) &&
           setField(fields, OTHER_HAND_SIZE, PyLong_FromLong(next->hand.size)) &&
           setField(fields, PILE_SIZE, PyLong_FromLong(game->pile.size)) &&
           setField(fields, BOOKS, booksOf(viewer, game)) &&
           setField(fields, HISTORY, historyOf(viewer, game->log, seat)) &&
           setField(fields, HAND_SIZES, handSizes(game));
}

/* A view is frozen, so this goes round its __setattr__, as its own __init__ does. */
static PyObject *viewWith(const struct viewer *viewer, PyObject *fields)
{
    PyObject *view = PyObject_CallNoArgs(viewer->parts.newView);
    if (view && (PyObject_GenericSetAttr(view, dictName, fields) < 0 ||
                 PyObject_GenericSetAttr(view, cacheName, viewer->cache) < 0))
        Py_CLEAR(view);
    return view;
}

PyObject *pycards_view(struct viewer *viewer, const struct game *game, int seat)
{
    PyObject *fields = PyDict_Copy(viewer->template);
    if (!fields)
        return NULL;
    PyObject *view = setFields(fields, viewer, game, seat) ? viewWith(viewer, fields) : NULL;
    Py_DECREF(fields);
    return view;
}
