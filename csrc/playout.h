/* Internal: whole games of Go Fish for two, between the easy and normal bots.
 * The rules and bots in Python are the definition, and a test holds these to
 * them move for move. cffi reads this file. */
#ifndef PYCARDS_PLAYOUT_H
#define PYCARDS_PLAYOUT_H

#include <stdbool.h>
#include <stdint.h>

struct player {
    bool isNormal; /* or else easy */
    int books;
    int exposed;       /* the bit 1 << rank for each rank that it is known to hold */
    int lastAsked[15]; /* by rank, a time on the game's clock; -1 for never */
};

/* All of a game but its cards. */
struct position {
    struct player players[2];
    int bookSize, turn, clock;
};

struct tally {
    int wins[2], ties, asks;
    uint8_t *ranksAsked; /* if not NULL, gets each ask's rank at the index `asks` */
};

/* Each plays games with the seeds `seed`, `seed + step` and so on, adds them to
 * the tally, and returns DONE or NO_MEMORY. */

/* Deals each game from a pack shuffled by its seed. */
int pycards_play_deals(const struct position *start, uint64_t seed, int step, int games,
                       struct tally *tally);

/* The codes are those of the two hands, each sorted, and then of the pile. */
int pycards_play_on(const struct position *start, const uint8_t *codes, const int *sizes,
                    uint64_t seed, int games, struct tally *tally);

#endif
