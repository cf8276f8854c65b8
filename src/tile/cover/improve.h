/* Closes the gap between the errors of a cover and their bound, from both sides. */
#ifndef OM_TILE_COVER_IMPROVE_H
#define OM_TILE_COVER_IMPROVE_H

#include "tile/bound/bounds.h"
#include "tile/cover/search.h"

/* How many steps without a gain count as a stall, at least. */
struct om_patience {
    uint64_t while_perfect_possible, otherwise;
};

/* How far the rounds have come. Start from the first field, and again for each new attempt. */
struct om_improver {
    struct om_bounds *bounds;
    struct om_search_rules rules;
    int64_t errors;
    int round, sweeps;
    uint64_t search_steps, next_duals, next_cuts;
    uint64_t steps, steps_at_gain; /* of all its rounds */
};

/* Needs the groups, options that are not pruned, and every target cell due. Returns when the board
 * must stop or `steps` are spent, and the next call goes on from there. True if the cover meets
 * the bound or has stalled. */
bool om_improve(struct om_improver *improver, struct om_patience patience, uint64_t steps);

#endif
