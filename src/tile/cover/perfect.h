/* Tiles the parts of a target that can be tiled perfectly, and proves of others that they cannot.
 */
#ifndef OM_TILE_COVER_PERFECT_H
#define OM_TILE_COVER_PERFECT_H

#include "tile/board.h"
#include "tile/bound/parts.h"

/* Works on the parts that are not flawed, and may find that more are. Leaves the board's options
 * pruned. `patience` is the number of steps that it may spend in vain. */
void om_cover_perfectly(struct om_board *board, struct om_parts *parts, uint64_t patience);

#endif
