/* The surroundings of a cell as one word, for pieces of up to four cells a side.
 *
 * Bit 8 * (3 + y) + 3 + x stands for the cell x to the right of it and y below. */
#ifndef OM_TILE_VIEW_H
#define OM_TILE_VIEW_H

#include "tile/board.h"

enum { OM_VIEW_REACH = 3, OM_VIEW_SIDE = 2 * OM_VIEW_REACH + 1, OM_VIEW_WORDS = 2 };

struct om_view {
    uint64_t cells[64 * OM_VIEW_WORDS]; /* of each option */
    uint64_t within[OM_VIEW_SIDE][1 << OM_VIEW_SIDE]
                   [OM_VIEW_WORDS]; /* the options that, in a row, keep to those cells */
    uint8_t near[64];               /* each bit as a near cell */
};

/* NULL if the pieces do not fit one, or when memory runs out. */
const struct om_view *om_view_build(const struct om_catalog *catalog, struct om_pool *pool);

/* The cells that equal `wanted` in the bits of `mask`. */
OM_ALWAYS_INLINE uint64_t om_view_from(const struct om_tile_board *board, int cell,
                                       struct om_tile_cell mask, struct om_tile_cell wanted)
{
    typedef uint32_t row __attribute__((vector_size(32), aligned(2), may_alias));
    typedef uint64_t pairs __attribute__((vector_size(32)));
    uint32_t mask_bits = om_bits_of(mask), wanted_bits = om_bits_of(wanted);
    const struct om_tile_cell *corner = board->cells + cell - OM_VIEW_REACH * (board->stride + 1);
    row halves[2] = {{0}};
#pragma GCC unroll 7
    for (int y = 0; y < OM_VIEW_SIDE; y++) {
        row cells = *(const row *)(corner + (ptrdiff_t)y * board->stride);
        halves[y / 4] |= (row)((cells & mask_bits) == wanted_bits) &
                         (row){1, 2, 4, 8, 16, 32, 64, 0} << y % 4 * 8;
    }
    pairs low = (pairs)halves[0], high = (pairs)halves[1];
    pairs both = ((low | low >> 32) & UINT32_MAX) | (high | high >> 32) << 32;
    return both[0] | both[1] | both[2] | both[3];
}

/* Those open options of a cell that keep to the cells of `open`. */
OM_ALWAYS_INLINE void om_options_within(const struct om_tile_board *board, int cell, uint64_t open,
                                        uint64_t options[OM_VIEW_WORDS], int words)
{
    uint64_t low = om_options_at(board, cell)[0];
    uint64_t high = words > 1 ? om_options_at(board, cell)[1] : 0;
#pragma GCC unroll 7
    for (int y = 0; y < OM_VIEW_SIDE; y++) {
        const uint64_t *within = board->view->within[y][(uint8_t)(open >> 8 * y)];
        low &= within[0];
        high &= within[1];
    }
    options[0] = low;
    options[1] = high;
}

#endif
