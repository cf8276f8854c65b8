/* All that is proved about a target: bounds on its groups, and one on the whole. */
#ifndef OM_TILE_BOUND_BOUNDS_H
#define OM_TILE_BOUND_BOUNDS_H

#include "problem/facts.h"
#include "tile/bound/groups.h"

struct om_bounds {
    struct om_tile_board *board;
    struct om_pool *pool;
    struct om_facts *facts;  /* whose parts it marks as flawed */
    int64_t errors;          /* no cover has fewer */
    struct om_groups groups; /* empty until om_bounds_add_groups() */
    int32_t *duals;
};

/* Starts from the parts whose sizes or weights the pieces cannot add up to. The calls that return a
 * bool give false when memory runs out. */
bool om_bounds_build(struct om_bounds *bounds, struct om_tile_board *board, struct om_facts *facts,
                     struct om_pool *pool);

/* Needs options that are not pruned. */
bool om_bounds_add_groups(struct om_bounds *bounds);

/* Takes in the parts that have been found flawed. */
bool om_bounds_add_flaws(struct om_bounds *bounds);

/* For the groups whose errors are above their bounds. */
void om_bounds_add_bridges(struct om_bounds *bounds);

void om_bounds_add_duals(struct om_bounds *bounds, int sweeps);

/* Goes past the duals, if there are any, in about so many steps. */
void om_bounds_add_cuts(struct om_bounds *bounds, uint64_t steps);

/* Takes in a bound on the whole, and the groups' present bounds. */
void om_bounds_raise(struct om_bounds *bounds, int64_t errors);

#endif
