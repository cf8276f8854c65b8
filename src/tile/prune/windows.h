/* Fills in the options of a board's cells, window by window and in parallel. */
#ifndef OM_TILE_PRUNE_WINDOWS_H
#define OM_TILE_PRUNE_WINDOWS_H

#include "tile/board.h"

enum om_placements {
    OM_PRUNED,      /* on the wanted cells, less many that no perfect tiling of them uses */
    OM_INSIDE,      /* all that lie on the wanted cells */
    OM_OVERHANGING, /* all that lie more on the wanted cells than off them */
};

/* Replaces all options, so it also undoes pruning. Leaves the pieces and flags as they are. */
void om_find_options(struct om_tile_board *board, const omino_grid *wanted,
                     enum om_placements which);

#endif
