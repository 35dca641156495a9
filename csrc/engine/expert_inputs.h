/* Internal: the list of the expert's inputs. The trainer reads it through cffi, and names each
 * row of weights after its input. "I" am the seat to move. A flag is 0 or 1. */
#ifndef PYCARDS_EXPERT_INPUTS_H
#define PYCARDS_EXPERT_INPUTS_H

enum input {
    /* The game */
    BIAS,            /* always 1 */
    SEATS,           /* beyond the first two */
    ENDS_WHEN_EMPTY, /* the house rule */
    PILE,
    PILE_UNDER_12,   /* by how many cards */
    PILE_UNDER_4,
    LAST_DRAW_MINE,  /* under 12 cards, if every turn draws one */
    FIRST_GO_MINE,   /* likewise, once the pile has gone */
    LEAD,            /* in books, over the best of the others */
    MY_CARDS,
    MY_RANKS,
    MY_SECRET_RANKS, /* that I have not shown */
    SURE_RANKS,      /* of mine, that another seat has shown */

    /* The target */
    THEIR_CARDS,
    THEIR_UNKNOWN_CARDS,
    THEIR_LEAD, /* in books, over me */
    MOVES_NEXT,
    SEATS_AWAY, /* beyond the next */

    /* The rank */
    HAVE_TWO,
    HAVE_THREE,
    SHOWN,          /* everyone knows that I have some */
    SECRET_COPIES,  /* of mine */
    LOCATED,        /* copies that others are known to hold */
    ALL_LOCATED,
    LAID_DOWN,      /* copies, which only pairs leave any of in play */
    LUCKY_CHANCE,   /* that the top of the pile is one, in 128ths */
    EXPECTED_OUT,   /* copies among the others' unknown cards, in 128ths */

    /* The ask */
    SURE_CATCH,
    SURE_MISS,
    HELD,         /* copies that the target is known to hold */
    POSSIBLE,     /* how many of its other cards could be one */
    ONE_POSSIBLE,
    EXPECTED,     /* copies among those, in 128ths */
    NEVER_ASKED,  /* by me, of this target */
    ASKS_SINCE,   /* by anyone, since I last did, up to 24 */

    OUTPUT /* not an input: the row of weights after theirs, which makes the units one score */
};

enum { UNITS = 32 };

#endif
