/* The board that every rule set shares, as a bitboard: a word for each column, bit 0 at the bottom.
 * A form is one piece in one orientation (form.h). */
#ifndef OM_GAME_BOARD_H
#define OM_GAME_BOARD_H

#include "base/bits.h"
#include "game/form.h"

/* The height leaves a word room for a piece above the board. */
enum { OM_MIN_BOARD_SIDE = 4, OM_MAX_BOARD_WIDTH = 16, OM_MAX_BOARD_HEIGHT = 60 };

/* No cell lies beyond the width or the height. A row is full only where a board was given so, and
 * then the next lock clears it. */
struct om_board {
    uint64_t columns[OM_MAX_BOARD_WIDTH];
    int width, height;
};

static inline bool om_board_cell(const struct om_board *board, int x, int y)
{
    return board->columns[x] >> y & 1;
}

static inline int om_column_height(const struct om_board *board, int x)
{
    return 63 - __builtin_clzll(2 * board->columns[x] + 1); /* needs no branch for an empty one */
}

/* The height of the highest column. */
static inline int om_stack_height(const struct om_board *board)
{
    uint64_t used_rows = 0;
    for (int x = 0; x < board->width; x++)
        used_rows |= board->columns[x];
    return om_bit_length(used_rows);
}

/* Bit y is set if the form fits at (x, y): inside the board, ceiling included, and on no block. */
uint64_t om_board_fitting_rows(const struct om_board *board, const struct om_form *form, int x);

bool om_board_fits(const struct om_board *board, const struct om_form *form, int x, int y);

/* Where a form that fits at (x, y) comes to rest. */
int om_board_fall(const struct om_board *board, const struct om_form *form, int x, int y);

/* Where a form comes to rest if it falls from above the stack. It may stick out of the board. */
int om_board_landing(const struct om_board *board, const struct om_form *form, int x);

/* Adds a form that fits and clears the full rows. Gives those rows, as bits. */
uint64_t om_board_lock(struct om_board *board, const struct om_form *form, int x, int y);

/* A byte for each cell, row by row from the top: 1 for a block, and else 0. */
void om_unpack_board(const struct om_board *board, uint8_t *cells);

#endif
