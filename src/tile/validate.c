#include "tile/validate.h"

#include <assert.h>

#ifndef NDEBUG

static void validate_flags(const struct om_tile_board *board, int cell)
{
    int x = om_column_of(board, cell), y = om_row_of(board, cell), flags = board->cells[cell].flags;
    bool is_on_grid = x >= 0 && x < board->width && y >= 0 && y < board->height;
    assert(!(flags & (OM_LIFTED | OM_MARKED)));
    assert(!(flags & OM_LOCKED) == is_on_grid);
    assert(!(flags & (OM_TARGET | OM_ASIDE)) == !(is_on_grid && om_grid_get(board->target, x, y)));
    assert(flags & OM_TARGET || !(flags & (OM_DUE | OM_PENDING | OM_FINISHED)));
    assert(flags & OM_TARGET || board->cells[cell].option == OM_BARE ||
           (is_on_grid && board->overhang));
}

/* Every cell checks its piece's anchor, and the anchor checks all of them. */
static void validate_piece(const struct om_tile_board *board, int cell)
{
    struct om_footprint piece = om_piece_on(board, cell);
    assert(!piece.size || board->cells[piece.anchor].option == piece.first);
    for (int k = 0; k < piece.size && cell == piece.anchor; k++)
        assert(board->cells[cell + piece.offsets[k]].option == piece.first + k);
}

void om_tile_board_validate(const struct om_tile_board *board)
{
    const omino_pieces *pieces = board->catalog->pieces;
    int64_t laid[OM_MAX_SHAPES] = {0};
    for (int cell = 0; cell < board->cell_count && !board->out_of_memory; cell++) {
        validate_flags(board, cell);
        validate_piece(board, cell);
        laid[board->catalog->options[board->cells[cell].option].piece] += om_is_anchor(board, cell);
    }
    for (int piece = 0; piece < pieces->piece_count && board->stock && !board->out_of_memory;
         piece++) {
        int64_t copies = board->stock[piece] + laid[piece];
        assert(copies == pieces->pieces[piece].stock || copies == OM_PLENTY);
    }
}

#else

void om_tile_board_validate(const struct om_tile_board *board)
{
    (void)board;
}

#endif
