/* Internal: the rules of Go Fish, on linked lists. pycards/games/_gofish.py is
 * the definition, and tests hold this to it move for move. */
#ifndef PYCARDS_GOFISH_H
#define PYCARDS_GOFISH_H

#include "../codes.h"
#include "log.h"
#include "rules.h"

/* A set of ranks has the bit 1 << rank for each. This visits them, lowest first. */
#define FOR_EACH_RANK(rank, set) \
    for (unsigned left = (set), rank; left && (rank = (unsigned)lowestSetBit(left)); left &= left - 1)

struct seat {
    struct deck hand;
    uint8_t held[BY_RANK]; /* how many are in the hand */
    unsigned ranks;        /* those in the hand */
    unsigned hadNone;      /* ranks that it was asked for in vain since the pile ran out */
    int books, hiddenDraws;
};

/* A game holds its own nodes, so it allocates nothing and needs no freeing. Its
 * lists point into it: a copy is good only for putting back in the same place. */
struct game {
    struct rules rules;
    int players, turn;
    bool isOver;
    struct seat seats[MOST_SEATS];
    struct deck pile;
    uint8_t laidDown[BY_RANK]; /* cards, not books */
    struct log *log;           /* or NULL, if nobody will ask for a view */
    struct card nodes[FULL_PACK];
};

struct move {
    uint8_t rank, target;
};

/* What everyone sees come of an ask. */
struct outcome {
    int shown;     /* cards that the asker caught, or 1 for a lucky draw */
    unsigned book; /* the rank that it laid down, or 0 */
};

/* Deals from the rules' pack, shuffled by the seed. */
void pycards_deal_game(struct game *game, const struct lineup *lineup, uint64_t seed);

/* The same, and the game then keeps this log, which must be empty. */
void pycards_deal_logged_game(struct game *game, const struct lineup *lineup, uint64_t seed,
                              struct log *log);

/* Deals from these cards as they lie. False if they are not the rules' pack. The
 * log may be NULL. */
bool pycards_deal_game_from(struct game *game, const struct lineup *lineup, const uint8_t *codes,
                            int count, struct log *log);

/* Orders a hand as if its cards had come in this order, which shows in a view.
 * A code that is not in the hand is passed over. */
void pycards_arrange_hand(struct deck *hand, const uint8_t *codes, int count);

/* The move must be legal. */
struct outcome pycards_ask(struct game *game, struct move move);

/* In a finished game, the seat's share of `whole`: a tie splits it evenly. */
int pycards_share_of_win(const struct game *game, int seat, int whole);

static inline int bookSize(const struct game *game)
{
    return game->rules.pairs ? 2 : 4;
}

/* Rule 6: the ranks that the seat to move may ask this one for. */
static inline unsigned openRanks(const struct game *game, int target)
{
    const struct seat *asked = &game->seats[target];
    if (target == game->turn || (game->pile.size == 0 && asked->hand.size == 0))
        return 0;
    return game->seats[game->turn].ranks & ~asked->hadNone;
}

static inline bool isLegal(const struct game *game, struct move move)
{
    return !game->isOver && move.target < game->players && move.rank <= ACE &&
           openRanks(game, move.target) >> move.rank & 1;
}

#endif
