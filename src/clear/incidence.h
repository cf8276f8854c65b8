/* A set cover problem, as a bit matrix of queues and solutions, and the reductions that keep the
 * size of its smallest cover. */
#ifndef OM_CLEAR_INCIDENCE_H
#define OM_CLEAR_INCIDENCE_H

#include "base/memory.h"
#include "clear/covers.h"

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
    int64_t *weights;  /* of each queue; see minimal.c */
    uint64_t work;     /* the words that were read, since the caller last reset this */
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

static inline void om_drop(struct om_side *side, size_t index)
{
    side->live[index / 64] &= ~(UINT64_C(1) << index % 64);
}

/* Both are false if memory runs out. Release the new matrix's pool, also then. The first takes
 * layouts with a table, and the second what is live in `wider`. */
bool om_incidence_init(struct om_incidence *matrix, const struct om_layouts *layouts,
                       size_t queue_count);
bool om_incidence_narrow(struct om_incidence *matrix, const struct om_incidence *wider);

/* Adds a solution to the choice, and drops it with its queues. */
void om_take_solution(struct om_incidence *matrix, size_t solution, struct om_chosen *choice);

/* The live solution that covers the most live queues, the first of equals; -1 if none covers any. */
int64_t om_widest_solution(struct om_incidence *matrix);

/* Drops what is dominated, and takes each solution that a queue cannot do without. False if a queue
 * has none left, or the run is aborted. */
bool om_reduce(struct om_incidence *matrix, struct om_chosen *choice, struct om_run *run);

#endif
