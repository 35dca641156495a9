/* Internal: what has happened in a game, with no card hidden. The events are
 * those of pycards/games/_events.py, in the same order. */
#ifndef PYCARDS_LOG_H
#define PYCARDS_LOG_H

#include <stdint.h>

enum happening { DEALT, ASKED, GAVE, FISHED, FISHED_LUCKILY, MISSED, BOOKED };

struct event {
    uint8_t happening, seat;
    uint8_t rank;         /* ASKED, GAVE and BOOKED */
    uint8_t target;       /* ASKED */
    uint8_t suits;        /* GAVE: the bit 1 << suit for each card */
    uint8_t code;         /* FISHED and FISHED_LUCKILY */
    uint8_t first, count; /* DEALT: where its cards are in the log's `dealt` */
};

/* In asks. Each draws one of the 52 cards, joins two of a rank's four, or shows for
 * good that one of six seats has none of a rank. Each has an answer, and besides
 * those there can be a deal for every card and a book for every two. */
enum { LONGEST_GAME = 52 + 13 * 3 + 13 * 6, MOST_EVENTS = 2 * LONGEST_GAME + 52 + 26 };

struct log {
    int count, dealtCount;
    struct event events[MOST_EVENTS];
    uint8_t dealt[52]; /* codes, in the order that they left the pile */
};

#endif
