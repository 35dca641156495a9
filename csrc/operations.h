/* Internal: what the Python package needs beyond card.h. Each function checks
 * its bounds and makes its change in one call, so threads cannot come between.
 * pycards/_deck/backends/contract.py says what each does. cffi reads this file. */
#ifndef PYCARDS_OPERATIONS_H
#define PYCARDS_OPERATIONS_H

#include <stdbool.h>
#include <stddef.h>

#include "card.h"

enum { MAX_CARDS = 100000, COMPLETES_FOUR = 64 };
enum { DONE = 0, TOO_FEW = -1, TOO_MANY = -2, NO_MEMORY = -3 };

/* The caller owns the deck. NULL when memory runs out. */
Deck pycards_from_codes(const uint8_t *codes, int count);

/* Returns the deck's size, and writes its codes only if they fit. */
int pycards_copy_codes(Deck cards, char *codes, int capacity);

int pycards_peek(Deck cards, int index);
int pycards_draw(Deck cards);
int pycards_draw_at(Deck cards, int index);
int pycards_draw_into(Deck cards, Deck hand);
int pycards_remove(Deck cards, int code);
int pycards_insert_sorted(Deck hand, int code);
int pycards_cut(Deck cards, int count);
int pycards_deal(Deck cards, Deck empty, int count);
int pycards_deal_into(Deck cards, Deck hand, int count);
int pycards_move_all(Deck cards, Deck other, bool bottom);
int pycards_count_rank(Deck cards, int rank);
int pycards_move_rank(Deck cards, Deck hand, int rank);
int pycards_rank_bits(Deck cards);
void pycards_move_pairs(Deck cards, Deck empty);
void pycards_sort_ace_low(Deck cards);
void pycards_shuffle_keyed(Deck cards, const uint8_t *key);
void pycards_sample(uint8_t *pool, size_t count, uint8_t *hands, size_t size, size_t times,
                    const uint8_t *key);

#endif
