/* Internal: the house rules that the engine knows, under their names in
 * pycards.games.Rules, which checks their values. A game with any other rule is
 * played in Python. cffi reads this file. */
#ifndef PYCARDS_RULES_H
#define PYCARDS_RULES_H

#include <stdbool.h>

struct rules {
    bool pairs;
    int hand_size; /* or 0, for the usual one */
    int refill;
    bool end_when_empty;
    unsigned ranks; /* the bit 1 << rank for each */
};

enum { MOST_SEATS = 6, FULL_PACK = 52, RANKS = 13 };
enum { BY_RANK = 16 }; /* places in an array, so that a loop over it is one vector instruction */
enum level { EASY, NORMAL, HARD, EXPERT };

/* Who plays, and by what rules. The pack must be enough for the deal. */
struct lineup {
    struct rules rules;
    int players;
    enum level levels[MOST_SEATS];
};

#endif
