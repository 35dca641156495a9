/* Internal: cards as codes, and sets of them as bits. A code is 4 * (rank - 2) +
 * suit, and 52 for a Joker. Cards cross to Python as codes, so Python never holds
 * a pointer to a node. */
#ifndef PYCARDS_CODES_H
#define PYCARDS_CODES_H

#include "card.h"

enum { JOKER_CODE = 52, CODES = 53 };

static inline int codeOf(Card card)
{
    /* NO_SUIT % 4 is 0, which gives a Joker its code. */
    return (int)(4 * (card->rank - TWO) + card->suit % 4);
}

static inline void setCode(Card card, uint8_t code)
{
    card->rank = (enum Rank)(TWO + code / 4);
    card->suit = code == JOKER_CODE ? NO_SUIT : (enum Suit)(code % 4);
}

/* A set of cards has a bit for each code. */
static inline uint64_t cardsOfRank(enum Rank rank)
{
    return (uint64_t)0xF << 4 * (rank - TWO);
}

static inline uint64_t cardsOfSuit(enum Suit suit)
{
    return (uint64_t)0x1111111111111 << suit;
}

static inline int lowestSetBit(uint64_t bits)
{
#if defined(__GNUC__)
    return __builtin_ctzll(bits);
#else
    int place = 0;
    while (!(bits >> place & 1))
        place++;
    return place;
#endif
}

#endif
