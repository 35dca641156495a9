/* Internal: many whole games between the built-in bots. cffi reads this file. */
#ifndef PYCARDS_BATCH_H
#define PYCARDS_BATCH_H

#include <stdint.h>

#include "rules.h"

enum { WHOLE_WIN = 60 }; /* which two to six winners can share evenly */

struct tally {
    int shares[MOST_SEATS]; /* of WHOLE_WIN a game, for each bot of the lineup */
    int asks;
    int squares[MOST_SEATS]; /* of each bot's shares in each deal */
};

/* Each plays games with the seeds `seed`, `seed + 1` and so on, and adds them to the tally. */

/* Plays each deal, from a pack shuffled by its seed, so many times. The games take the seatings
 * in turn. Each is a byte for each seat: the place of its bot in the lineup. */
void pycards_play_deals(const struct lineup *lineup, const uint8_t *seatings, int seatingCount,
                        uint64_t seed, int deals, int gamesPerDeal, struct tally *tally);

/* Plays on from where this pack and these asks, each a rank and a target, lead.
 * False, with nothing played, if they are not those of a game. */
bool pycards_play_on(const struct lineup *lineup, const uint8_t *codes, int cards,
                     const uint8_t *asks, int askCount, uint64_t seed, int games,
                     struct tally *tally);

#endif
