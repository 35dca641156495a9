/* Internal: the xoshiro256** generator of Blackman and Vigna, seeded by
 * SplitMix64. Seeded orders are permanent, so its output must never change.
 * pycards/_deck/backends/seeded.py gives the same numbers. */
#ifndef PYCARDS_GENERATOR_H
#define PYCARDS_GENERATOR_H

#include <stdint.h>

struct generator {
    uint64_t a, b, c, d;
};

static inline uint64_t splitMix(uint64_t *counter)
{
    *counter += 0x9E3779B97F4A7C15u;
    uint64_t bits = *counter;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

static inline struct generator generatorFromSeed(uint64_t seed)
{
    struct generator rng;
    rng.a = splitMix(&seed);
    rng.b = splitMix(&seed);
    rng.c = splitMix(&seed);
    rng.d = splitMix(&seed);
    return rng;
}

static inline uint64_t littleEndian(const uint8_t *bytes)
{
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
           (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
           (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

/* The key is 32 bytes. */
static inline struct generator generatorFromKey(const uint8_t *key)
{
    struct generator rng = {littleEndian(key), littleEndian(key + 8), littleEndian(key + 16),
                            littleEndian(key + 24)};
    /* A state of zeros gives zeros for ever, and a shuffle would never end. */
    return rng.a | rng.b | rng.c | rng.d ? rng : generatorFromSeed(0);
}

static inline uint64_t rotateLeft(uint64_t bits, int places)
{
    return bits << places | bits >> (64 - places);
}

static inline uint64_t nextBits(struct generator *rng)
{
    uint64_t bits = rotateLeft(rng->b * 5, 7) * 9;
    uint64_t shifted = rng->b << 17;
    rng->c ^= rng->a;
    rng->d ^= rng->b;
    rng->b ^= rng->c;
    rng->a ^= rng->d;
    rng->c ^= shifted;
    rng->d = rotateLeft(rng->d, 45);
    return bits;
}

/* Exactly uniform from 0 to bound - 1, by Lemire's multiply and reject. */
static inline uint32_t nextBelow(struct generator *rng, uint32_t bound)
{
    for (;;) {
        uint64_t product = (nextBits(rng) >> 32) * bound;
        uint32_t fraction = (uint32_t)product;
        /* The first test nearly always passes, and saves the division. */
        if (fraction >= bound || fraction >= (0 - bound) % bound)
            return (uint32_t)(product >> 32);
    }
}

#endif
