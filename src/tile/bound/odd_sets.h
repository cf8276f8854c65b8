/* Finds sums of rows and cuts from which a parity cut follows that the shares break. */
#ifndef OM_TILE_BOUND_ODD_SETS_H
#define OM_TILE_BOUND_ODD_SETS_H

#include "tile/bound/lp.h"

/* Cuts of a higher rank take no part: they are long, and gain little. */
enum { OM_MOST_CUT_RANK = 3 };

/* A bit for each row, and then for each cut. */
struct om_odd_set {
    const uint64_t *members;
    float score;
};

struct om_odd_sets {
    struct om_odd_set *sets; /* the best first */
    int count, words;
};

/* Needs the cuts' slacks. False when memory runs out. */
bool om_find_odd_sets(struct om_odd_sets *found, const struct om_lp *lp, struct om_pool *pool);

#endif
