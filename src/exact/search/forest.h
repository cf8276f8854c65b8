/* Counting by exact cover, which visits the tilings one by one but needs next to no memory. */
#ifndef OM_EXACT_SEARCH_FOREST_H
#define OM_EXACT_SEARCH_FOREST_H

#include "base/run.h"
#include "exact/symmetry.h"

struct om_forest;

/* NULL when memory runs out. Without `may_use_bitboard` it takes the general path, for tests. */
struct om_forest *om_forest_new(struct om_region *region, const struct om_symmetries *group,
                                struct om_run *run, bool may_use_bitboard);
void om_forest_free(struct om_forest *forest);

/* About how many nodes the search has. It is right on average, so it is seldom far too high. */
double om_forest_estimate(struct om_forest *forest);

/* Call it once. The count means nothing if the run is aborted. False when memory runs out. */
bool om_forest_count(struct om_forest *forest, uint64_t *count);

#endif
