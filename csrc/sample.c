/* Random hands in bulk, from a read-only snapshot of a deck's codes.
 * pycards/_backends/chance.py does the same.
 *
 * Each hand is the start of a Fisher-Yates shuffle of the pool. That is uniform
 * from any order, so the pool is never reset. One random fraction serves
 * several cards: multiplying it by a bound gives an index and a new fraction
 * (the batched method of Brackett-Rozinsky and Lemire).
 */
#include <stddef.h>

#include "backend.h"
#include "generator.h"

/* A fraction times any bound fits in 64 bits. A batch has at most 2^40
 * outcomes, so under 1% of fractions are rejected. */
enum { FRACTION_BITS = 47, BATCH_BITS = 40 };
#define FRACTION_MASK (((uint64_t)1 << FRACTION_BITS) - 1)

_Static_assert(MAX_CARDS <= 1L << (64 - FRACTION_BITS), "a bound must fit beside a fraction");

struct batch {
    int start, end;    /* the places of a hand that one fraction fills */
    uint64_t outcomes; /* the product of their bounds */
    uint64_t surplus;  /* how many fractions to reject, to make the outcomes equally likely */
};

static struct batch batchFrom(int start, int size, int count)
{
    struct batch batch = {start, start, 1, 0};
    while (batch.end < size && batch.outcomes * (uint64_t)(count - batch.end) >> BATCH_BITS == 0)
        batch.outcomes *= (uint64_t)(count - batch.end++);
    batch.surplus = (FRACTION_MASK + 1) % batch.outcomes;
    return batch;
}

static inline void fillBatch(struct batch batch, uint8_t *restrict pool, int count,
                             uint8_t *restrict hand, struct generator *rng)
{
    uint64_t fraction;
    do
        fraction = nextWord(rng) & FRACTION_MASK;
    while ((fraction * batch.outcomes & FRACTION_MASK) < batch.surplus);

    for (ptrdiff_t place = batch.start; place < batch.end; place++) {
        uint64_t product = fraction * (uint64_t)(count - place);
        uint8_t *chosen = pool + place + (product >> FRACTION_BITS);
        uint8_t code = *chosen;
        *chosen = pool[place];
        hand[place] = pool[place] = code;
        fraction = product & FRACTION_MASK;
    }
}

void pycards_sample(uint8_t *pool, int count, uint8_t *hands, int size, int times,
                    const uint8_t *key)
{
    struct generator rng = generatorFromKey(key);
    struct batch first = batchFrom(0, size, count); /* often the only one */
    for (; times > 0; times--, hands += size) {
        fillBatch(first, pool, count, hands, &rng);
        for (struct batch batch = first; batch.end < size;) {
            batch = batchFrom(batch.end, size, count);
            fillBatch(batch, pool, count, hands, &rng);
        }
    }
}
