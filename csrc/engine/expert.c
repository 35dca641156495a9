/* The expert's inputs and scores. pycards/bots/_expert.py is the definition. All sums are of
 * whole numbers, so the two agree exactly. */
#include "expert.h"

enum { ONE = 128, LATE = 12, LAST_FEW = 4, LONG_AGO = 24 };

static int atLeastZero(int number)
{
    return number > 0 ? number : 0;
}

/* Describing */

static void describeGame(const struct match *match, struct group *group)
{
    const struct game *game = &match->game;
    const struct seat *me = &game->seats[game->turn];
    int pile = game->pile.size;
    bool isLate = pile > 0 && pile < LATE;

    int mostBooks = 0;
    for (int seat = 0; seat < game->players; seat++)
        if (seat != game->turn && game->seats[seat].books > mostBooks)
            mostBooks = game->seats[seat].books;

    int myRanks = 0, secretRanks = 0, sureRanks = 0;
    FOR_EACH_RANK (rank, me->ranks) {
        bool isSure = false;
        for (int seat = 0; seat < game->players; seat++)
            isSure |= seat != game->turn && match->memory[seat].held[rank];
        myRanks++;
        secretRanks += !match->memory[game->turn].held[rank];
        sureRanks += isSure;
    }

    group->count = 0;
    put(group, BIAS, 1);
    put(group, SEATS, game->players - 2);
    put(group, ENDS_WHEN_EMPTY, game->rules.end_when_empty);
    put(group, PILE, pile);
    put(group, PILE_UNDER_12, atLeastZero(LATE - pile));
    put(group, PILE_UNDER_4, atLeastZero(LAST_FEW - pile));
    put(group, LAST_DRAW_MINE, isLate && pile % game->players == 1);
    put(group, FIRST_GO_MINE, isLate && pile % game->players == 0);
    put(group, LEAD, me->books - mostBooks);
    put(group, MY_CARDS, me->hand.size);
    put(group, MY_RANKS, myRanks);
    put(group, MY_SECRET_RANKS, secretRanks);
    put(group, SURE_RANKS, sureRanks);
}

static void describeTarget(const struct match *match, int target, struct group *group)
{
    const struct game *game = &match->game;
    const struct seat *them = &game->seats[target];
    int distance = (target - game->turn + game->players) % game->players;

    group->count = 0;
    put(group, THEIR_CARDS, them->hand.size);
    put(group, THEIR_UNKNOWN_CARDS, them->hand.size - match->memory[target].allHeld);
    put(group, THEIR_LEAD, them->books - game->seats[game->turn].books);
    put(group, MOVES_NEXT, distance == 1);
    put(group, SEATS_AWAY, distance - 1);
}

/* Returns the chance, in parts of ONE * ONE, that a card which could have the rank does. */
static int describeRank(const struct match *match, unsigned rank, struct group *group)
{
    const struct game *game = &match->game;
    int mine = game->seats[game->turn].held[rank];
    int shown = match->memory[game->turn].held[rank];
    int located = 0, possible = 0;
    for (int seat = 0; seat < game->players; seat++) {
        if (seat != game->turn) {
            located += match->memory[seat].held[rank];
            possible += possibleCards(match, seat, rank);
        }
    }
    int unlocated = 4 - mine - located - game->laidDown[rank];
    int places = game->pile.size + possible;
    int chance = places > 0 ? ONE * ONE * unlocated / places : 0;

    group->count = 0;
    put(group, HAVE_TWO, mine == 2);
    put(group, HAVE_THREE, mine == 3);
    put(group, SHOWN, shown > 0);
    put(group, SECRET_COPIES, mine - shown);
    put(group, LOCATED, located);
    put(group, ALL_LOCATED, unlocated == 0);
    put(group, LAID_DOWN, game->laidDown[rank]);
    put(group, LUCKY_CHANCE, game->pile.size > 0 ? chance / ONE : 0);
    put(group, EXPECTED_OUT, chance * possible / ONE);
    return chance;
}

static void describeAsk(const struct match *match, struct move move, int chance,
                        struct group *group)
{
    int held = match->memory[move.target].held[move.rank];
    int possible = chance > 0 ? possibleCards(match, move.target, move.rank) : 0;
    int lastAsked = match->memory[match->game.turn].lastAsked[move.target][move.rank];
    int since = lastAsked ? match->asks - lastAsked : 0;

    group->count = 0;
    put(group, SURE_CATCH, held > 0);
    put(group, SURE_MISS, held == 0 && possible == 0);
    put(group, HELD, held);
    put(group, POSSIBLE, possible);
    put(group, ONE_POSSIBLE, possible == 1);
    put(group, EXPECTED, chance * possible / ONE);
    put(group, NEVER_ASKED, !lastAsked);
    put(group, ASKS_SINCE, since < LONG_AGO ? since : LONG_AGO);
}

void pycards_describe(const struct match *match, struct choice *choice)
{
    const struct game *game = &match->game;
    describeGame(match, &choice->ofGame);

    int chances[BY_RANK];
    FOR_EACH_RANK (rank, game->seats[game->turn].ranks)
        chances[rank] = describeRank(match, rank, &choice->ofRank[rank]);

    choice->count = 0;
    for (int target = 0; target < game->players; target++) {
        describeTarget(match, target, &choice->ofTarget[target]);
        FOR_EACH_RANK (rank, openRanks(game, target)) {
            struct move move = {(uint8_t)rank, (uint8_t)target};
            describeAsk(match, move, chances[rank], &choice->ofAsk[choice->count]);
            choice->moves[choice->count++] = move;
        }
    }
}

/* Scoring */

enum { DUEL, PARTY, PAIRS, NETWORKS };

/* Each network has a row of weights for each input, and one for the output. This is the one file
 * that C takes from the package: Python needs it with no extension, and one copy cannot drift. */
#ifdef PYCARDS_UNTRAINED /* the trainer needs no weights to start from */
static const int16_t WEIGHTS[NETWORKS][OUTPUT + 1][UNITS] = {{{0}}};
#else
static const int16_t WEIGHTS[NETWORKS][OUTPUT + 1][UNITS] = {
#include "../../pycards/bots/expert_weights.inc"
};
#endif

/* It is passed by value, so that the compiler keeps it in vector registers. */
struct sums {
    int32_t unit[UNITS];
};

static inline struct sums plusGroup(struct sums sums, int network, const struct group *group)
{
    for (int place = 0; place < group->count; place++) {
        const int16_t *row = WEIGHTS[network][group->each[place].input];
        int16_t value = group->each[place].value;
        /* Left to itself, GCC merges pairs of these loops, and then uses no vectors for them. */
#pragma GCC unroll 32
        for (int unit = 0; unit < UNITS; unit++)
            sums.unit[unit] += value * row[unit];
    }
    return sums;
}

void pycards_score(const struct game *game, const struct choice *choice, int64_t *scores)
{
    int network = game->rules.pairs ? PAIRS : game->players == 2 ? DUEL : PARTY;
    struct sums ofGame = plusGroup((struct sums){{0}}, network, &choice->ofGame);
    struct sums ofTarget[MOST_SEATS], ofRank[BY_RANK];
    for (int target = 0; target < game->players; target++)
        if (target != game->turn)
            ofTarget[target] = plusGroup(ofGame, network, &choice->ofTarget[target]);
    FOR_EACH_RANK (rank, game->seats[game->turn].ranks)
        ofRank[rank] = plusGroup((struct sums){{0}}, network, &choice->ofRank[rank]);

    for (int ask = 0; ask < choice->count; ask++) {
        struct move move = choice->moves[ask];
        struct sums sums = plusGroup(ofRank[move.rank], network, &choice->ofAsk[ask]);
        const struct sums *shared = &ofTarget[move.target];
        int64_t score = 0;
        for (int unit = 0; unit < UNITS; unit++) {
            int64_t level = atLeastZero(sums.unit[unit] + shared->unit[unit]);
            score += level * WEIGHTS[network][OUTPUT][unit];
        }
        scores[ask] = score;
    }
}
