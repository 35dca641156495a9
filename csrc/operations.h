/* Internal: the operations on a deck beyond those of card.h. Each that changes
 * a deck checks its bounds in the same call, so threads cannot come between.
 * pycards/_deck/backends/contract.py describes those that Python calls. cffi
 * reads this file. */
#ifndef PYCARDS_OPERATIONS_H
#define PYCARDS_OPERATIONS_H

#include <stdbool.h>
#include <stddef.h>

#include "card.h"

enum { MAX_CARDS = 100000 };
enum {
    DONE = 0, TOO_FEW = -1, TOO_MANY = -2, NO_MEMORY = -3,
    CHANGED = -4, UNEQUAL = -5, UNSORTED = -6
};

/* looking.c. This one returns the deck's size, and writes its codes only if they fit. */
int pycards_copy_codes(Deck cards, uint8_t *codes, int capacity);

/* The range must lie within the deck. */
int pycards_copy_range(Deck cards, Deck empty, int start, int count);

int pycards_copy_matching(Deck cards, Deck empty, uint64_t wanted);
int pycards_count(Deck cards, uint64_t wanted);
bool pycards_has(Deck cards, const uint8_t *codes, int count);
int64_t pycards_total(Deck cards, const int64_t *numbers);

/* operations.c */
int pycards_peek(Deck cards, int index);
int pycards_find(Deck cards, int code, int start, int stop);
int pycards_fill(Deck cards, const uint8_t *codes, int count);
int pycards_insert(Deck cards, int index, const uint8_t *codes, int count);
int pycards_set(Deck cards, int index, int code);

/* A count of -1 deletes the slice. */
int pycards_set_slice(Deck cards, int start, int stop, int step, const uint8_t *codes, int count);

int pycards_insert_sorted(Deck hand, int code);
int pycards_insert_sorted_by(Deck hand, int code, const uint8_t *places);
int pycards_draw_at(Deck cards, int index);
int pycards_remove(Deck cards, const uint8_t *codes, int count);

int pycards_deal(Deck cards, Deck empty, int count);
int pycards_deal_into(Deck cards, Deck hand, int count);
int pycards_deal_round(Deck cards, Deck *hands, int players, int size);
int pycards_move_all(Deck cards, Deck other, bool bottom);
void pycards_move_matching(Deck cards, Deck empty, uint64_t wanted);
void pycards_move_pairs(Deck cards, Deck empty);

/* order.c. So as not to keep Ctrl-C waiting, a riffle returns TOO_MANY
 * if the cards times the riffles are more than MOST_RIFFLED. */
enum { MOST_RIFFLED = 2000000 };
int pycards_cut(Deck cards, int count);
void pycards_reverse(Deck cards);
void pycards_sort_by(Deck cards, const uint8_t *places);
int pycards_arrange(Deck cards, const uint8_t *codes, int count);
int pycards_riffle(Deck cards, int times);
int pycards_riffle_seeded(Deck cards, int times, uint64_t seed);
int pycards_riffle_keyed(Deck cards, int times, const uint8_t *key);

/* scatter.c */
void pycards_shuffle_seeded(Deck cards, uint64_t seed);
void pycards_shuffle_keyed(Deck cards, const uint8_t *key);

/* sample.c */
void pycards_sample(uint8_t *pool, size_t count, uint8_t *hands, size_t size, size_t times,
                    const uint8_t *key);

/* `numbers` has one for each of the 256 values of a byte. */
void pycards_total_hands(const uint8_t *hands, size_t size, size_t times, const int64_t *numbers,
                         int64_t *totals);

#endif
