/* Seeded random numbers that are the same on every machine: Steele, Lea and Flood's SplitMix64. */
#ifndef OM_BASE_RANDOM_H
#define OM_BASE_RANDOM_H

#include <stdint.h>

#define OM_GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

struct om_random {
    uint64_t state;
};

/* A bijection in which every input bit affects every output bit. */
static inline uint64_t om_hash(uint64_t value)
{
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 31;
}

static inline struct om_random om_random_from(uint64_t seed)
{
    return (struct om_random){om_hash(seed + OM_GOLDEN_RATIO)};
}

/* The stream of one task, which does not depend on the thread that runs it. */
static inline struct om_random om_random_for_task(uint64_t seed, uint64_t task)
{
    return om_random_from(om_random_from(seed).state ^ om_hash(task + 1));
}

static inline uint64_t om_random_next(struct om_random *random)
{
    return om_hash(random->state += OM_GOLDEN_RATIO);
}

/* Uniform in [0, 1), in steps of 2^-53. */
static inline double om_random_fraction(struct om_random *random)
{
    return (double)(om_random_next(random) >> 11) * 0x1p-53;
}

/* A number from 0 to limit - 1, with a bias below limit / 2^64. */
static inline uint32_t om_random_below(struct om_random *random, uint32_t limit)
{
    uint64_t word = om_random_next(random);
    return (uint32_t)(((word >> 32) * limit + ((word & UINT32_MAX) * limit >> 32)) >> 32);
}

#endif
