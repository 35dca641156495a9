/* The critic judges the learner's asks, and is thrown away after training. So it may cheat. */
#ifndef TRAINER_CRITIC_H
#define TRAINER_CRITIC_H

#include "engine/expert.h"

/* Adds to a choice what the seat cannot see: the other hands, the top of the pile, and the kind
 * of player in each seat. */
void tellSecrets(const struct match *match, const int *kinds, struct choice *choice);

#endif
