/* Bounds from the dual of the linear relaxation. */
#ifndef OM_TILE_BOUND_DUALS_H
#define OM_TILE_BOUND_DUALS_H

#include "tile/bound/lp.h"

bool om_duals_apply(const struct om_tile_board *board);

/* `duals` has an entry for each cell of the board, and starts as zeros. Before and after this
 * call, the duals of a group's cells add up to at most its errors in any cover. The call raises
 * them around the errors of unfinished groups, and comes closer to the best with more `sweeps`. */
void om_raise_duals(struct om_tile_board *board, int32_t *duals, int sweeps);

#endif
