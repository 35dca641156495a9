/* Internal: the built-in bots. pycards/bots is the definition, and tests
 * hold these to it move for move. */
#ifndef PYCARDS_BOTS_H
#define PYCARDS_BOTS_H

#include "match.h"

/* The move that this level makes for the seat to move. The game must not be over. */
struct move pycards_choose(struct match *match, enum level level);

#endif
