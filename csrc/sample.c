/* Random hands in bulk, from a read-only snapshot of a deck's codes, and their
 * totals. pycards/_deck/backends/seeded.py draws the same hands. */
#include "generator.h"
#include "operations.h"

/* Hands from a pool whose indexes fit a byte are made LANES at a time, a column
 * for each place in the hand. Compilers turn such loops into vector code. */
enum { LANES = 64, SMALL_POOL = 256 };

/* Exactly uniform numbers below a bound: nextBelow's method, on 16 bits each. */
static void drawColumn(uint8_t *restrict column, uint16_t bound, struct generator *rng)
{
    uint16_t surplus = (uint16_t)(65536 % bound);
    uint16_t rejected;
    do {
        uint64_t numbers[LANES / 4];
        uint16_t bits[LANES];
        for (size_t each = 0; each < LANES / 4; each++)
            numbers[each] = nextBits(rng);
        for (size_t part = 0; part < 4; part++)
            for (size_t each = 0; each < LANES / 4; each++)
                bits[part * (LANES / 4) + each] = (uint16_t)(numbers[each] >> 16 * part);
        rejected = 0;
        for (size_t lane = 0; lane < LANES; lane++) {
            column[lane] = (uint8_t)((uint32_t)bits[lane] * bound >> 16);
            rejected |= (uint16_t)(bits[lane] * bound) < surplus;
        }
    } while (rejected);
}

static void stepPast(uint8_t *restrict column, const uint8_t *restrict taken)
{
    for (size_t lane = 0; lane < LANES; lane++)
        column[lane] = (uint8_t)(column[lane] + (column[lane] >= taken[lane]));
}

static void sampleInColumns(const uint8_t *restrict pool, size_t count, uint8_t *restrict hands,
                            size_t size, size_t times, struct generator rng)
{
    uint8_t columns[SMALL_POOL][LANES];
    for (size_t done = 0; done < times; done += LANES) {
        /* Draw each index among the cards left, then step it past those taken before it. */
        for (size_t place = 0; place < size; place++)
            drawColumn(columns[place], (uint16_t)(count - place), &rng);
        for (size_t place = size - 1; place-- > 0;)
            for (size_t later = place + 1; later < size; later++)
                stepPast(columns[later], columns[place]);

        size_t lanes = times - done < LANES ? times - done : LANES;
        for (size_t place = 0; place < size; place++)
            for (size_t lane = 0; lane < lanes; lane++)
                hands[(done + lane) * size + place] = pool[columns[place][lane]];
    }
}

/* Each hand is the start of a Fisher-Yates shuffle of the pool. That is uniform
 * from any order, so the pool is never reset. */
static void sampleBySwaps(uint8_t *pool, size_t count, uint8_t *hands, size_t size, size_t times,
                          struct generator rng)
{
    while (times-- > 0) {
        for (size_t place = 0; place < size; place++) {
            uint8_t *chosen = pool + place + nextBelow(&rng, (uint32_t)(count - place));
            uint8_t code = *chosen;
            *chosen = pool[place];
            pool[place] = code;
            *hands++ = code;
        }
    }
}

void pycards_sample(uint8_t *pool, size_t count, uint8_t *hands, size_t size, size_t times,
                    const uint8_t *key)
{
    if (count <= SMALL_POOL)
        sampleInColumns(pool, count, hands, size, times, generatorFromKey(key));
    else
        sampleBySwaps(pool, count, hands, size, times, generatorFromKey(key));
}

void pycards_total_hands(const uint8_t *hands, size_t size, size_t times, const int64_t *numbers,
                         int64_t *totals)
{
    for (size_t hand = 0; hand < times; hand++) {
        int64_t total = 0;
        for (size_t place = 0; place < size; place++)
            total += numbers[*hands++];
        totals[hand] = total;
    }
}
