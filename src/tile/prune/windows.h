/* Fills in the options of a board's cells, window by window and in parallel. */
#ifndef OM_TILE_PRUNE_WINDOWS_H
#define OM_TILE_PRUNE_WINDOWS_H

#include "tile/board.h"

/* Replaces all options, so it also undoes pruning. Leaves the pieces and flags as they are. */
void om_find_options(struct om_tile_board *board, const omino_grid *wanted,
                     enum om_placements which);

/* The same for all the placements that gain anything on the target. */
static inline void om_find_all_options(struct om_tile_board *board)
{
    om_find_options(board, board->target, om_all_placements(board));
}

#endif
