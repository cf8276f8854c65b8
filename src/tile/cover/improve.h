/* Closes the gap between the errors of a cover and their bound, from both sides. */
#ifndef OM_TILE_COVER_IMPROVE_H
#define OM_TILE_COVER_IMPROVE_H

#include "tile/bound/bounds.h"
#include "tile/cover/search.h"

/* How many steps without a gain count as a stall, at least. */
struct om_patience {
    uint64_t while_perfect_possible, otherwise;
};

/* How far the rounds have come. Start from the first field, and again for each new cover. */
struct om_improver {
    struct om_bounds *bounds;
    struct om_search_rules rules;
    int64_t errors;
    int round, iterations;
    uint64_t search_steps, next_duals;
};

/* Needs the groups, options that are not pruned, and every target cell due. Returns when the cover
 * meets the bound, when it has stalled, or when the board must stop. The next call goes on from
 * there. */
void om_improve(struct om_improver *improver, struct om_patience patience);

#endif
