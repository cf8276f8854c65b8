/* Closes the gap between the errors of a cover and their bound, from both sides. */
#ifndef OM_TILE_COVER_IMPROVE_H
#define OM_TILE_COVER_IMPROVE_H

#include "tile/bound/bounds.h"

/* How many steps without a gain count as a stall, at least. */
struct om_patience {
    uint64_t while_perfect_possible, otherwise;
};

/* Needs the groups, options that are not pruned, and every target cell due. Returns when the cover
 * meets the bound, when it has stalled, or when the board must stop. */
void om_improve(struct om_bounds *bounds, struct om_patience patience);

#endif
