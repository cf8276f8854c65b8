/* Remembers a number for each of many search states. It may forget any of them. */
#ifndef OM_EXACT_MEMO_H
#define OM_EXACT_MEMO_H

#include "base/random.h"

#include <stdbool.h>
#include <stddef.h>

/* A state is known by the sum of its parts' fingerprints. Two states are taken for the same if 95
 * bits agree, which 10^12 look-ups would see by accident with a chance below 10^-10. */
struct om_fingerprint {
    uint64_t low, high;
};

static inline struct om_fingerprint om_fingerprint_of(uint64_t part)
{
    uint64_t low = om_hash((part + 1) * OM_GOLDEN_RATIO);
    return (struct om_fingerprint){low, om_hash(low + OM_GOLDEN_RATIO)};
}

static inline void om_fingerprint_add(struct om_fingerprint *sum, struct om_fingerprint part,
                                      int64_t times)
{
    sum->low += part.low * (uint64_t)times;
    sum->high += part.high * (uint64_t)times;
}

struct om_memo_entry {
    uint64_t high;
    uint32_t low;
    int32_t number;
};

/* Start from {0}, and release `entries` with free(). */
struct om_memo {
    struct om_memo_entry *entries;
    size_t size, capacity; /* the size is a power of two */
};

/* Each is false when memory runs out. Sizes are powers of two. */
bool om_memo_reset(struct om_memo *memo, size_t size);
bool om_memo_grow(struct om_memo *memo, size_t size);

static inline void om_memo_store(struct om_memo *memo, struct om_fingerprint state, int32_t number)
{
    memo->entries[state.low & (memo->size - 1)] =
        (struct om_memo_entry){state.high | 1, (uint32_t)state.low, number};
}

/* `fallback` if the state is not known. */
static inline int32_t om_memo_find(const struct om_memo *memo, struct om_fingerprint state,
                                   int32_t fallback)
{
    const struct om_memo_entry *entry = &memo->entries[state.low & (memo->size - 1)];
    bool same = entry->high == (state.high | 1) && entry->low == (uint32_t)state.low;
    return same ? entry->number : fallback;
}

#endif
