/* A bound for groups that join a few parts of the target by pieces that overhang. */
#ifndef OM_TILE_BOUND_BRIDGES_H
#define OM_TILE_BOUND_BRIDGES_H

#include "problem/parts.h"
#include "tile/board.h"

/* A bound on the errors of a group with these cells; 0 if it has more than `most_parts`. The
 * board's options must not be pruned. */
int om_bridge_bound(struct om_tile_board *board, const struct om_parts *parts, const int *cells,
                    int cell_count, int most_parts);

#endif
