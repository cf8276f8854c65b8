/* Acts on the cells that pruning has left with no choice. */
#ifndef OM_TILE_COVER_FORCED_H
#define OM_TILE_COVER_FORCED_H

#include "tile/board.h"

/* On a bare board. It lays each piece whose cells have no other option, unless there is a stock to
 * keep, and makes them due. False if some cell has no option: those get OM_REFUTES. */
bool om_lay_forced_pieces(struct om_tile_board *board, const omino_grid *wanted);

#endif
