/* The bots. Each looks only at its own hand, and at what everyone knows. Asks
 * that tie are listed in the same order as in Python, so both pick the same one. */
#include "bots.h"

#include "expert.h"

struct shortlist {
    int64_t merit;
    unsigned count;
    struct move moves[RANKS * (MOST_SEATS - 1) + 1];
};

static void empty(struct shortlist *best)
{
    best->merit = INT64_MIN;
    best->count = 0;
}

/* Keeps the asks of the highest merit. A branch here would be mispredicted half the time. */
static void consider(struct shortlist *best, unsigned rank, int target, int64_t merit)
{
    unsigned kept = merit > best->merit ? 0 : best->count;
    best->moves[kept] = (struct move){(uint8_t)rank, (uint8_t)target};
    best->count = kept + (merit >= best->merit);
    best->merit = merit > best->merit ? merit : best->merit;
}

static unsigned anyBelow(struct match *match, unsigned count)
{
    return count > 1 ? nextBelow(&match->rng, count) : 0;
}

static struct move easy(struct match *match)
{
    const struct game *game = &match->game;
    uint8_t options[RANKS];
    unsigned count = 0;
    FOR_EACH_RANK (rank, game->seats[game->turn].ranks)
        options[count++] = (uint8_t)rank;
    uint8_t rank = options[anyBelow(match, count)];

    count = 0;
    for (int target = 0; target < game->players; target++) {
        options[count] = (uint8_t)target;
        count += openRanks(game, target) >> rank & 1;
    }
    return (struct move){rank, options[anyBelow(match, count)]};
}

/* A sure catch, else a triple, else any; and of those, the ask made least recently. */
static void rateAsNormal(const struct match *match, struct shortlist *best)
{
    enum { ANY, TRIPLE, SURE };
    const struct game *game = &match->game;
    const uint8_t *inHand = game->seats[game->turn].held;
    for (int target = 0; target < game->players; target++) {
        const uint8_t *lastAsked = match->memory[game->turn].lastAsked[target];
        FOR_EACH_RANK (rank, openRanks(game, target)) {
            int group = match->memory[target].held[rank] ? SURE : inHand[rank] == 3 ? TRIPLE : ANY;
            consider(best, rank, target, 256 * group - lastAsked[rank]);
        }
    }
}

/* One number that orders asks by their reason, the first best, and then by a tie-break. */
static int64_t meritOf(int reason, int64_t tieBreak)
{
    return tieBreak - reason * ((int64_t)1 << 42);
}

/* hard, with two seats and books of four. pycards/bots/_reasons.py explains each reason. */
static int64_t duelMerit(int inHand, bool isShown, int held, int possible, int pile)
{
    enum { CASH_IN_AT = 16, SPRINT_AT = 3 };
    enum {
        BIG_CATCH, LATE_CATCH, SPRINT, SECRET_TRIPLE, OPEN_TRIPLE, SECRET_PAIR, OPEN_PAIR,
        STALE_TRIPLE, SECRET_SINGLE, OPEN_SINGLE, EARLY_CATCH
    };
    int afterCatch = inHand + held;
    if (held > 0 && afterCatch >= 3)
        return meritOf(BIG_CATCH, afterCatch);
    if (held > 0)
        return meritOf(pile <= CASH_IN_AT ? LATE_CATCH : EARLY_CATCH, afterCatch);
    if (pile <= SPRINT_AT)
        return meritOf(SPRINT, 4 * possible + inHand);
    if (inHand == 3 && !isShown)
        return meritOf(SECRET_TRIPLE, possible);
    if (inHand == 3)
        return meritOf(possible ? OPEN_TRIPLE : STALE_TRIPLE, possible);
    if (inHand == 2)
        return meritOf(isShown ? OPEN_PAIR : SECRET_PAIR, -possible);
    return meritOf(isShown ? OPEN_SINGLE : SECRET_SINGLE, -possible);
}

static void rateInDuel(const struct match *match, struct shortlist *best)
{
    const struct game *game = &match->game;
    int me = game->turn;
    int target = 1 - me;
    FOR_EACH_RANK (rank, game->seats[me].ranks) {
        int64_t merit = duelMerit(game->seats[me].held[rank], match->memory[me].held[rank] > 0,
                                  match->memory[target].held[rank],
                                  possibleCards(match, target, rank), game->pile.size);
        consider(best, rank, target, merit);
    }
}

/* In units of 2^-40, that none of some cards, spread over the places, is in a possible one. */
static int64_t chanceOfMissing(int cards, int possible, int places)
{
    int64_t misses = 1;
    int64_t ways = 1;
    for (int placed = 0; placed < cards && placed < places; placed++) {
        misses *= places - possible - placed;
        ways *= places - placed;
    }
    return (misses << 40) / ways;
}

/* hard, with more seats or with pairs. */
static void rateRankInParty(const struct match *match, const unsigned *open, unsigned rank,
                            struct shortlist *best)
{
    enum { CASH_IN_AT = 7 };
    enum { BOOK, SAFE_CATCH, BEST_CHANCE, UNTRIED, TRIPLE, TRIED, EARLY_CATCH };
    const struct game *game = &match->game;
    int inHand = game->seats[game->turn].held[rank];
    int located = inHand;
    int places = game->pile.size;
    for (int target = 0; target < game->players; target++) {
        if (open[target] >> rank & 1) {
            located += match->memory[target].held[rank];
            places += possibleCards(match, target, rank);
        }
    }
    int unlocated = 4 - located - game->laidDown[rank];
    bool hasNoSecrets = game->rules.pairs || game->pile.size <= CASH_IN_AT;
    bool isShown = match->memory[game->turn].held[rank] > 0;

    int ifSure = hasNoSecrets || isShown ? SAFE_CATCH : EARLY_CATCH;
    if (located == 4)
        ifSure = BOOK;
    int ifUnsure = isShown ? TRIED : UNTRIED;
    if (hasNoSecrets)
        ifUnsure = BEST_CHANCE;
    else if (inHand == 3)
        ifUnsure = TRIPLE;

    for (int target = 0; target < game->players; target++) {
        if (!(open[target] >> rank & 1))
            continue;
        if (match->memory[target].held[rank]) {
            consider(best, rank, target, meritOf(ifSure, located));
        } else if (meritOf(ifUnsure, 0) >= best->merit) { /* or its chance cannot matter */
            int64_t miss = chanceOfMissing(unlocated, possibleCards(match, target, rank), places);
            consider(best, rank, target, meritOf(ifUnsure, -miss));
        }
    }
}

static void rateInParty(const struct match *match, struct shortlist *best)
{
    unsigned open[MOST_SEATS];
    for (int target = 0; target < match->game.players; target++)
        open[target] = openRanks(&match->game, target);
    unsigned rated = 0;
    for (int target = 0; target < match->game.players; target++) {
        FOR_EACH_RANK (rank, open[target] & ~rated)
            rateRankInParty(match, open, rank, best);
        rated |= open[target];
    }
}

static void rateAsExpert(const struct match *match, struct shortlist *best)
{
    struct choice choice;
    int64_t scores[MOST_ASKS];
    pycards_describe(match, &choice);
    pycards_score(&match->game, &choice, scores);
    for (int ask = 0; ask < choice.count; ask++)
        consider(best, choice.moves[ask].rank, choice.moves[ask].target, scores[ask]);
}

struct move pycards_choose(struct match *match, enum level level)
{
    if (level == EASY)
        return easy(match);
    struct shortlist best;
    empty(&best);
    if (level == NORMAL)
        rateAsNormal(match, &best);
    else if (level == EXPERT)
        rateAsExpert(match, &best);
    else if (match->game.players == 2 && !match->game.rules.pairs)
        rateInDuel(match, &best);
    else
        rateInParty(match, &best);
    return best.moves[anyBelow(match, best.count)];
}
