/* All that is proved about a target: bounds on its groups, and one on the whole. */
#ifndef OM_TILE_BOUND_BOUNDS_H
#define OM_TILE_BOUND_BOUNDS_H

#include "tile/bound/colouring.h"
#include "tile/bound/groups.h"
#include "tile/bound/parts.h"
#include "tile/bound/sizes.h"

struct om_bounds {
    struct om_tile_board *board;
    struct om_pool *pool;
    int64_t cells;
    int64_t errors; /* no cover has fewer */
    struct om_sizes sizes;
    struct om_colourings colourings;
    struct om_parts parts;
    struct om_groups groups; /* empty until om_bounds_add_groups() */
    int32_t *duals;
};

/* What can be told at a glance, from the sizes of the parts and from colourings. The calls that
 * return a bool give false when memory runs out. */
bool om_bounds_build(struct om_bounds *bounds, struct om_tile_board *board, struct om_pool *pool);

/* Needs options that are not pruned. */
bool om_bounds_add_groups(struct om_bounds *bounds);

/* Takes in the parts that have been found flawed. */
bool om_bounds_add_flaws(struct om_bounds *bounds);

/* For the groups whose errors are above their bounds. */
void om_bounds_add_bridges(struct om_bounds *bounds);

void om_bounds_add_duals(struct om_bounds *bounds, int iterations);

/* Takes in a bound on the whole, and the groups' present bounds. */
void om_bounds_raise(struct om_bounds *bounds, int64_t errors);

#endif
