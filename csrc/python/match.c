/* The module pycards._match: one game in the engine, whose built-in seats move by
 * themselves and whose other seats wait for Python. It shares one file with the
 * module that cffi makes, and pycards/arena/_match.py is the other side. */
#include "views.h"

#include "engine/bots.h"
#include "lock.h"

typedef struct {
    PyObject ob_base;
    bool isBusy;
    struct lineup lineup;
    unsigned usersSeats; /* the bit 1 << seat for each that Python plays */
    struct match match;
    struct log log;
    struct viewer viewer;
} MatchObject;

/* Making a view makes objects, so it cannot hold the lock, and a finalizer or
 * another thread may come in meanwhile. So each call claims the match. */

static bool claim(MatchObject *self)
{
    LOCK();
    bool wasBusy = self->isBusy;
    self->isBusy = true;
    UNLOCK();
    if (wasBusy)
        PyErr_SetString(PyExc_RuntimeError, "the game is in the middle of another call");
    return !wasBusy;
}

static void release(MatchObject *self)
{
    LOCK();
    self->isBusy = false;
    UNLOCK();
}

/* Defines a method. Its body, which follows, has `self` to itself. */
#define METHOD(name)                                                    \
    static PyObject *name##Claimed(MatchObject *, PyObject *);          \
    static PyObject *name(PyObject *self, PyObject *argument)           \
    {                                                                   \
        if (!claim((MatchObject *)self))                                \
            return NULL;                                                \
        PyObject *result = name##Claimed((MatchObject *)self, argument); \
        release((MatchObject *)self);                                   \
        return result;                                                  \
    }                                                                   \
    static PyObject *name##Claimed(MatchObject *self, PyObject *argument)

/* Playing */

static void playBuiltInSeats(MatchObject *self)
{
    struct match *match = &self->match;
    while (!match->game.isOver && !(self->usersSeats >> match->game.turn & 1))
        pycards_play(match, pycards_choose(match, self->lineup.levels[match->game.turn]));
}

/* An int below the bound, or else -1. It never raises. */
static int numberBelow(PyObject *object, int bound)
{
    int overflow;
    long number = PyLong_Check(object) ? PyLong_AsLongAndOverflow(object, &overflow) : -1;
    return 0 <= number && number < bound ? (int)number : -1;
}

/* Reads a rank and a target in a tuple, or with two seats a rank alone. */
static bool readMove(const struct game *game, PyObject *given, struct move *move)
{
    int rank = -1, target = -1;
    if (PyTuple_CheckExact(given) && PyTuple_Size(given) == 2) {
        rank = numberBelow(PyTuple_GetItem(given, 0), BY_RANK);
        target = numberBelow(PyTuple_GetItem(given, 1), MOST_SEATS);
    } else if (game->players == 2) {
        rank = numberBelow(given, BY_RANK);
        target = 1 - game->turn;
    }
    *move = (struct move){(uint8_t)rank, (uint8_t)target};
    return rank >= 0 && target >= 0;
}

METHOD(play)
{
    struct move move;
    if (!readMove(&self->match.game, argument, &move) || !isLegal(&self->match.game, move))
        return Py_NewRef(Py_False);
    pycards_play(&self->match, move);
    playBuiltInSeats(self);
    return Py_NewRef(Py_True);
}

METHOD(arrange)
{
    struct game *game = &self->match.game;
    if (!PyBytes_Check(argument) || PyBytes_Size(argument) > FULL_PACK)
        return PyErr_Format(PyExc_ValueError, "these are not the codes of some cards");
    const uint8_t *codes = (const uint8_t *)PyBytes_AsString(argument);
    for (int seat = 0; seat < game->players; seat++)
        pycards_arrange_hand(&game->seats[seat].hand, codes, (int)PyBytes_Size(argument));
    return Py_NewRef(Py_None);
}

/* Looking */

METHOD(turn)
{
    return PyLong_FromLong(self->match.game.turn);
}

METHOD(view)
{
    int seat = numberBelow(argument, self->match.game.players);
    if (seat < 0)
        return PyErr_Format(PyExc_ValueError, "the game has no such seat");
    return pycards_view(&self->viewer, &self->match.game, seat);
}

METHOD(targets)
{
    const struct game *game = &self->match.game;
    int rank = numberBelow(argument, BY_RANK), seats[MOST_SEATS], count = 0;
    for (int seat = 0; rank >= 0 && seat < game->players; seat++)
        if (isLegal(game, (struct move){(uint8_t)rank, (uint8_t)seat}))
            seats[count++] = seat;
    return pycards_tuple_of(seats, count);
}

METHOD(winners)
{
    const struct game *game = &self->match.game;
    int seats[MOST_SEATS], count = 0;
    for (int seat = 0; game->isOver && seat < game->players; seat++)
        if (pycards_share_of_win(game, seat, MOST_SEATS) > 0)
            seats[count++] = seat;
    return pycards_tuple_of(seats, count);
}

METHOD(asks)
{
    char ranksAndTargets[2 * LONGEST_GAME];
    int size = 0;
    for (int place = 0; place < self->log.count; place++) {
        const struct event *event = &self->log.events[place];
        if (event->happening == ASKED) {
            ranksAndTargets[size++] = (char)event->rank;
            ranksAndTargets[size++] = (char)event->target;
        }
    }
    return PyBytes_FromStringAndSize(ranksAndTargets, size);
}

/* Dealing */

/* Python has checked the rules. This is only what keeps the engine within its arrays. */
static bool readLineup(PyObject *bytes, struct lineup *lineup)
{
    if (PyBytes_Size(bytes) != sizeof *lineup)
        return false;
    memcpy(lineup, PyBytes_AsString(bytes), sizeof *lineup);
    unsigned everyRank = ((1u << RANKS) - 1) << TWO;
    const struct rules *rules = &lineup->rules;
    return lineup->players >= 2 && lineup->players <= MOST_SEATS && rules->hand_size >= 0 &&
           rules->refill >= 1 && (rules->ranks & ~everyRank) == 0;
}

/* From the pack's codes as they lie, or for None from a pack shuffled by the seed. */
static bool dealFrom(MatchObject *self, PyObject *pack, uint64_t seed)
{
    struct game *game = &self->match.game;
    if (pack == Py_None) {
        pycards_deal_logged_game(game, &self->lineup, seed, &self->log);
        return true;
    }
    if (!PyBytes_Check(pack) || PyBytes_Size(pack) > FULL_PACK)
        return false;
    return pycards_deal_game_from(game, &self->lineup, (const uint8_t *)PyBytes_AsString(pack),
                                  (int)PyBytes_Size(pack), &self->log);
}

static bool start(MatchObject *self, PyObject *args)
{
    PyObject *lineup, *pack, *parts, *template, *cache;
    unsigned long long seed;
    if (!PyArg_ParseTuple(args, "SIKOO!O!O", &lineup, &self->usersSeats, &seed, &pack,
                          &PyTuple_Type, &parts, &PyDict_Type, &template, &cache))
        return false;
    if (!pycards_start_viewer(&self->viewer, parts, template, cache))
        return false;
    if (!readLineup(lineup, &self->lineup) || !dealFrom(self, pack, seed)) {
        PyErr_SetString(PyExc_ValueError, "no game has this line-up and this pack");
        return false;
    }
    pycards_forget(&self->match);
    seedBots(&self->match, seed);
    playBuiltInSeats(self);
    return true;
}

/* The type */

static PyObject *newMatch(PyTypeObject *cls, PyObject *args, PyObject *keywords)
{
    PyObject *self = PyType_GenericAlloc(cls, 0);
    if (self && !start((MatchObject *)self, args))
        Py_CLEAR(self);
    return self;
}

static void freeMatch(PyObject *self)
{
    PyTypeObject *cls = Py_TYPE(self);
    pycards_clear_viewer(&((MatchObject *)self)->viewer);
    PyObject_Free(self);
    Py_DECREF(cls);
}

static PyMethodDef methods[] = {
    {"play", play, METH_O, "Plays a legal move in a usual form, and else returns False."},
    {"arrange", arrange, METH_O, "Puts each hand in the order of these codes."},
    {"turn", turn, METH_NOARGS, "The seat to move."},
    {"view", view, METH_O, "A seat's View."},
    {"targets", targets, METH_O, "The seats that may be asked for a rank."},
    {"winners", winners, METH_NOARGS, "The winning seats, or none until the game is over."},
    {"asks", asks, METH_NOARGS, "The rank and the target of every ask, as bytes."},
    {0},
};

static PyType_Slot slots[] = {
    {Py_tp_new, newMatch},
    {Py_tp_dealloc, freeMatch},
    {Py_tp_methods, methods},
    {Py_tp_doc, "Match(lineup, users_seats, seed, pack, parts, template, cache)"},
    {0},
};

static PyType_Spec matchSpec = {
    .name = "pycards._match.Match",
    .basicsize = sizeof(MatchObject),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE,
    .slots = slots,
};

static struct PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "pycards._match",
    .m_size = -1,
};

PyMODINIT_FUNC PyInit__match(void)
{
    PyObject *cls = pycards_prepare_views() ? PyType_FromSpec(&matchSpec) : NULL;
    PyObject *module = cls ? PyModule_Create(&definition) : NULL;
    if (module && PyModule_AddType(module, (PyTypeObject *)cls) < 0)
        Py_CLEAR(module);
    Py_XDECREF(cls);
#ifdef Py_GIL_DISABLED
    if (module)
        PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#endif
    return module;
}
