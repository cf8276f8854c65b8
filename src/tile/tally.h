/* What lies on a board, as counts and as a tiling. */
#ifndef OM_TILE_TALLY_H
#define OM_TILE_TALLY_H

#include "tile/board.h"

struct om_cover_tally {
    int64_t pieces, missing, excess, errors;
};

struct om_cover_tally om_tile_board_tally(const struct om_tile_board *board);

/* Takes one from `stock` for each piece on the board. */
void om_tile_board_take_from(const struct om_tile_board *board, int64_t *stock);

/* NULL when memory runs out. */
omino_tiling *om_tile_board_to_tiling(const struct om_tile_board *board);

/* Of the target. It is far quicker than a tally. */
bool om_tile_board_has_bare_cell(const struct om_tile_board *board);

#endif
