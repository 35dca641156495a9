/* Internal: many games that each wait for a learner's move. pycards/envs/_episode.py
 * is the definition, and tests hold this to it step for step. cffi reads this file. */
#ifndef PYCARDS_ENVS_H
#define PYCARDS_ENVS_H

#include <stdint.h>

#include "rules.h"

/* In place of an action: start the next game, or leave this one and its rows as they are. */
enum { NEXT_GAME = -1, NO_ACTION = -2 };

/* No game lasts this long. It has at most 52 draws, 52 catches and 6 * 13 asks in vain. */
enum { MOST_STEPS = 192 };

struct episode;

/* The caller owns all of this. */
struct envs {
    int count;
    struct episode *episodes;

    /* One lineup for each opponent, with that level in every seat. They share their
     * players and rules. In self-play there is one, whose levels play no part. */
    const struct lineup *lineups;
    int lineupCount;
    bool isSelfPlay;
    int mostDeals; /* that NEXT_GAME tries, to find a game in which the learner moves */

    /* Each of these has a row for each game. */
    int8_t *actions;     /* to take next */
    uint64_t *nextSeeds; /* each deal takes its seed from here, and adds one */
    int32_t *steps;      /* actions taken since the deal */
    int8_t *played;      /* those actions, in a row of MOST_STEPS, from which a game can be copied */
    uint8_t *observations;
    int8_t *masks;
    int8_t *seats;   /* whose observation it is */
    double *rewards; /* for that seat */
    double *shares;  /* for every seat */
    bool *ended;
};

/* The caller owns the result, which is NULL when memory runs out. */
struct episode *pycards_create_episodes(int count);
void pycards_free_episodes(struct episode *episodes);

/* Takes each game's action, and writes its rows. A game that has ended, or was never dealt,
 * ignores all but NEXT_GAME. False, with the later games left alone, if mostDeals ran out. */
bool pycards_step_envs(const struct envs *envs);

#endif
