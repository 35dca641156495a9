/* Internal: what has happened in a game, with no card hidden. The events are
 * those of pycards/games/_events.py, in the same order. */
#ifndef PYCARDS_LOG_H
#define PYCARDS_LOG_H

#include "../codes.h"
#include "rules.h"

enum happening { DEALT, ASKED, GAVE, FISHED, FISHED_LUCKILY, MISSED, BOOKED };

struct event {
    uint8_t happening, seat;
    uint8_t rank;         /* ASKED, GAVE and BOOKED */
    uint8_t target;       /* ASKED */
    uint8_t suits;        /* GAVE: the bit 1 << suit for each card */
    uint8_t code;         /* FISHED and FISHED_LUCKILY */
    uint8_t first, count; /* DEALT: where its cards are in the log's `dealt` */
};

/* An ask draws a card, joins two of a rank's four, or shows for good that a seat
 * has none of a rank, which bounds their number. Each has an answer, and besides
 * those there can be a deal for every card and a book for every two. */
enum { LONGEST_GAME = FULL_PACK + RANKS * 3 + RANKS * MOST_SEATS };
enum { MOST_EVENTS = 2 * LONGEST_GAME + FULL_PACK + FULL_PACK / 2 };

struct log {
    int count, dealtCount;
    struct event events[MOST_EVENTS];
    uint8_t dealt[FULL_PACK]; /* codes, in the order that they left the pile */
};

/* Before cards are dealt to an empty hand. The books among them follow, in order of rank. */
void pycards_log_deal(struct log *log, int seat, const struct deck *pile, int count, int bookSize);

/* Before the move is made: the ask, and the answer that the target's hand and the pile give. */
void pycards_log_ask(struct log *log, int seat, unsigned rank, int target, const struct deck *hand,
                     const struct deck *pile);

void pycards_log_book(struct log *log, int seat, unsigned rank);

#endif
