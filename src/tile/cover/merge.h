/* Covers the same cells with fewer pieces, where the pieces differ in size. */
#ifndef OM_TILE_COVER_MERGE_H
#define OM_TILE_COVER_MERGE_H

#include "tile/board.h"

/* Stops when passes bring too little, or with the pass that exceeds `step_budget` steps. */
void om_merge_pieces(struct om_tile_board *board, uint64_t step_budget);

#endif
