/* A set cover problem, as a bit matrix of queues and solutions. */
#ifndef OM_CLEAR_MINIMAL_INCIDENCE_H
#define OM_CLEAR_MINIMAL_INCIDENCE_H

#include "base/memory.h"
#include "clear/covers.h"

/* Work is counted in words and bits that are read. */
struct om_effort {
    struct om_run *run;
    uint64_t work, most_work, next_poll;
    bool is_spent, lacks_memory;
};

/* True once the work, the time or the memory has run out. */
bool om_effort_ends(struct om_effort *effort);

/* The queues or the solutions. */
struct om_side {
    size_t count;
    size_t words;   /* of a set of the other side */
    uint64_t *sets; /* for each, those of the other side that it meets */
    uint64_t *live; /* a bit for each that still counts */
};

struct om_incidence {
    struct om_side queues, solutions;
    uint32_t *numbers; /* of each solution among the layouts */
    struct om_effort *effort;
    struct om_pool pool;
};

/* Numbers of layouts. It has room for all. */
struct om_chosen {
    uint32_t *numbers;
    size_t count;
};

static inline uint64_t *om_set_of(const struct om_side *side, size_t index)
{
    return side->sets + index * side->words;
}

static inline void om_set_bit(uint64_t *words, size_t bit)
{
    words[bit / 64] |= UINT64_C(1) << bit % 64;
}

static inline void om_clear_bit(uint64_t *words, size_t bit)
{
    words[bit / 64] &= ~(UINT64_C(1) << bit % 64);
}

/* Visits the bits of a set: for (struct om_walk it = ...; om_walk_on(&it);) ... it.at ... */
struct om_walk {
    const uint64_t *words;
    size_t count, next, at;
    uint64_t bits;
};

static inline struct om_walk om_walk_set(const struct om_side *side, size_t index)
{
    return (struct om_walk){om_set_of(side, index), side->words};
}

static inline struct om_walk om_walk_live(const struct om_side *side)
{
    return (struct om_walk){side->live, om_words_for(side->count)};
}

static inline bool om_walk_on(struct om_walk *walk)
{
    while (!walk->bits && walk->next < walk->count)
        walk->bits = walk->words[walk->next++];
    if (!walk->bits)
        return false;
    walk->at = 64 * (walk->next - 1) + om_lowest_bit(walk->bits);
    walk->bits &= walk->bits - 1;
    return true;
}

size_t om_count_live(const struct om_side *side);

/* The first takes layouts with a table, and the second what is live in `wider`. Release the new
 * matrix's pool, also if they are false, which the effort then knows as a lack of memory. */
bool om_incidence_init(struct om_incidence *matrix, const struct om_pc_layouts *layouts,
                       size_t queue_count, struct om_effort *effort);
bool om_incidence_narrow(struct om_incidence *matrix, const struct om_incidence *wider);

/* The same for only the first live queue and all that is linked to it, which `whole` loses. */
void om_incidence_split_off(struct om_incidence *part, struct om_incidence *whole);

/* False, and a lack of memory for the effort, if the pool has failed. */
bool om_has_memory(const struct om_pool *pool, struct om_effort *effort);

#endif
