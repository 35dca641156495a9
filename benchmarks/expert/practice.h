/* What the trainer's Python asks of its C. cffi reads this file. */
#ifndef TRAINER_PRACTICE_H
#define TRAINER_PRACTICE_H

#include <stdint.h>

#include "engine/expert_inputs.h"
#include "engine/rules.h"

/* A network is rows of UNITS floats: one row for each input, and then one for the output. A
 * critic has more rows after those, for the secrets that it alone is told. */
enum { CRITIC_ROWS = 800, KINDS = 16 };

struct player {
    const float *network; /* or NULL, to play as the level does */
    enum level level;
    float carelessness; /* the chance that it asks as easy would */
    bool isLearning;
    int kind; /* of rival, below KINDS, for the critic to tell them apart */
};

/* What the learning players share, besides their network, which is the actor. */
struct lesson {
    const float *critic;
    float *actorGradient, *criticGradient; /* each is added to, and points uphill */
    float curiosity;                       /* the weight of the entropy bonus */
};

/* Plays games on consecutive seeds, with the players one seat further on in each. Returns the
 * first player's wins, a tie shared. The lesson may be NULL if nobody is learning. */
double play_games(const struct lineup *lineup, const struct player *players, uint64_t seed,
                  int games, const struct lesson *lesson);

/* Over a few games, adds up the squares of each input, and how often it is not zero. */
void measure_inputs(const struct lineup *lineup, float *squares, float *counts);

#endif
