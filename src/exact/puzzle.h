/* What counting and listing both start from: a problem as a region, with its symmetries. */
#ifndef OM_EXACT_PUZZLE_H
#define OM_EXACT_PUZZLE_H

#include "base/natural.h"
#include "base/run.h"
#include "exact/sweep/sweep.h"
#include "omino/count.h"

struct om_puzzle {
    struct om_run *run;
    uint64_t memory; /* the limit, in bytes */
    const struct om_problem *problem;
    struct om_region region;
    struct om_symmetries group;
    struct om_sweep *sweep; /* NULL until it is needed */
};

/* Release it with om_puzzle_close(), after a failure too. */
omino_status om_puzzle_open(struct om_puzzle *puzzle, const struct om_problem *problem,
                            struct om_symmetry_rules rules, struct om_run *run, uint64_t memory,
                            omino_error *error);
void om_puzzle_close(struct om_puzzle *puzzle);

/* Counts all the tilings by a sweep. With limited pieces it gives up after `patience` states. */
omino_status om_puzzle_sweep(struct om_puzzle *puzzle, double patience, struct om_natural *count,
                             omino_error *error);

/* From the number of all the tilings, that up to symmetry. `unique` starts as 0. */
omino_status om_puzzle_count_unique(struct om_puzzle *puzzle, const struct om_natural *all,
                                    struct om_natural *unique, omino_error *error);

/* Gives the tilings one by one; with `unique`, one of those that symmetries map onto each other.
 * NULL when memory runs out. */
struct om_lister *om_lister_new(struct om_puzzle *puzzle, bool unique);

/* Valid until the next call. NULL if there are no more, or the puzzle's run was aborted. */
const omino_tiling *om_lister_next(struct om_lister *lister);
void om_lister_free(struct om_lister *lister);

#endif
