/* Internal: many games that each wait for a learner's move. pycards/envs is the
 * definition, and tests hold this to it step for step. cffi reads this file. */
#ifndef PYCARDS_ENVS_H
#define PYCARDS_ENVS_H

#include <stdint.h>

#include "rules.h"

/* In place of an action: start the next game, or leave this one as it is. */
enum { NEXT_GAME = -1, NO_ACTION = -2 };
enum { MOST_DEALS = 10000 };

struct envs;

/* Every opponent has the lineup's first level. The caller owns the result, which
 * is NULL when memory runs out. Each game needs NEXT_GAME before any action. */
struct envs *pycards_create_envs(const struct lineup *lineup, int count);
void pycards_free_envs(struct envs *envs);

/* This environment's next games take the seeds `seed`, `seed + 1` and so on. */
void pycards_seed_env(struct envs *envs, int index, uint64_t seed);

/* Takes an action for each game, and writes a row for each in the other arrays.
 * False if MOST_DEALS games in a row ended before the learner could move. */
bool pycards_step_envs(struct envs *envs, const int8_t *actions, uint8_t *observations,
                       int8_t *masks, double *rewards, bool *ended);

#endif
