/* Tiles the parts that have a perfect tiling, and proves of others that they have none. */
#ifndef OM_TILE_COVER_PERFECT_H
#define OM_TILE_COVER_PERFECT_H

#include "problem/parts.h"
#include "tile/board.h"

/* Works on the parts that are not flawed, and may find that more are. Leaves the board's options
 * pruned. `patience` is the number of steps that it may spend in vain. A hasty call keeps each
 * repair short, and covers no more once those steps are spent. */
void om_cover_perfectly(struct om_tile_board *board, struct om_parts *parts, uint64_t patience,
                        bool is_hasty);

/* Covers nearly all of the large flawed parts in the same way, if flaws are rare. */
void om_cover_nearly_perfectly(struct om_tile_board *board, struct om_parts *parts,
                               uint64_t patience);

#endif
