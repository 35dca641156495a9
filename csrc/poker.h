/* Internal: ranking poker hands. It only reads cards, as codes or as sets with a
 * bit for each code. The first call builds tables, so no two calls may overlap.
 * pycards/poker/_python.py does the same. */
#ifndef PYCARDS_POKER_H
#define PYCARDS_POKER_H

#include <stddef.h>
#include <stdint.h>

enum { POKER_SEATS = 23, POKER_KINDS = 9 };

/* Each player's hand and the board make five to seven cards once it is dealt. */
struct showdown {
    int players;
    uint64_t hands[POKER_SEATS]; /* an unknown one is empty */
    uint64_t board;
    int toCome;  /* how many cards the board lacks */
    int64_t pot; /* a multiple of every number of winners */

    /* Each deal adds to these. */
    int64_t winnings[POKER_SEATS];
    int64_t winningKinds[POKER_KINDS];
};

/* A strength is 0 for a Joker, a card held twice or the wrong number of cards. */
uint32_t pycards_poker_strength(const uint8_t *codes, size_t size);
void pycards_poker_strengths(const uint8_t *hands, size_t size, size_t times, uint64_t held,
                             int64_t *strengths);

/* Completes the board from the deck in every way. */
void pycards_poker_every_deal(struct showdown *showdown, uint64_t deck);

/* Each deal has the cards to come, and then two for each unknown hand. */
void pycards_poker_these_deals(struct showdown *showdown, const uint8_t *deals, size_t times);

#endif
