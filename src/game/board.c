#include "game/board.h"

#include <string.h>

#include <assert.h>

/* Shifting the columns rather than the form tests every row with one operation for each cell. */
uint64_t om_board_fitting_rows(const struct om_board *board, const struct om_form *form, int x)
{
    if (x < 0 || x + form->width > board->width)
        return 0;
    uint64_t blocked = 0;
    for (int i = 0; i < form->width; i++)
        for (unsigned cells = form->columns[i]; cells; cells &= cells - 1)
            blocked |= board->columns[x + i] >> om_lowest_bit(cells);
    return ~blocked & om_low_bits(board->height - form->height + 1);
}

bool om_board_fits(const struct om_board *board, const struct om_form *form, int x, int y)
{
    if (x < 0 || x + form->width > board->width || y < 0 || y + form->height > board->height)
        return false;
    uint64_t overlap = 0;
    for (int i = 0; i < form->width; i++)
        overlap |= board->columns[x + i] >> y & form->columns[i];
    return !overlap;
}

int om_board_fall(const struct om_board *board, const struct om_form *form, int x, int y)
{
    return om_bit_length(~om_board_fitting_rows(board, form, x) & om_low_bits(y));
}

int om_board_landing(const struct om_board *board, const struct om_form *form, int x)
{
    assert(x >= 0 && x + form->width <= board->width);
    int y = 0;
    for (int i = 0; i < form->width; i++) {
        int rest = om_column_height(board, x + i) - om_lowest_bit(form->columns[i]);
        y = OM_MAX(y, rest);
    }
    return y;
}

uint64_t om_board_lock(struct om_board *board, const struct om_form *form, int x, int y)
{
    assert(x >= 0 && x + form->width <= board->width);
    assert(y >= 0 && y + form->height <= board->height);
    int width = board->width;
    for (int i = 0; i < form->width; i++)
        board->columns[x + i] |= (uint64_t)form->columns[i] << y;
    uint64_t full_rows = UINT64_MAX;
    for (int i = 0; i < width; i++)
        full_rows &= board->columns[i];
    /* Takes out the lowest full row, which brings the others down by one. */
    for (uint64_t rows = full_rows; rows; rows = (rows & (rows - 1)) >> 1) {
        uint64_t below = (rows - 1) & ~rows;
        for (int i = 0; i < width; i++)
            board->columns[i] = (board->columns[i] & below) | (board->columns[i] >> 1 & ~below);
    }
    return full_rows;
}

typedef uint8_t row_bytes __attribute__((vector_size(OM_MAX_BOARD_WIDTH)));

/* A vector holds eight rows, with a byte for each column. It
 * is stored whole, from the top down, so what it spills beyond a row is written over. */
void om_unpack_board(const struct om_board *board, uint8_t *cells)
{
    size_t width = board->width;
    int y = om_stack_height(board) - 1;
    uint8_t *end = cells + width * board->height, *row = end - width * (y + 1);
    memset(cells, 0, row - cells);
    while (y >= 0) {
        int lowest = y & ~7;
        uint8_t bytes[OM_MAX_BOARD_WIDTH];
        for (int x = 0; x < OM_MAX_BOARD_WIDTH; x++)
            bytes[x] = (uint8_t)(board->columns[x] >> lowest << (7 - (y - lowest)));
        row_bytes bits;
        memcpy(&bits, bytes, sizeof bits);
        for (; y >= lowest; y--, row += width, bits += bits) {
            row_bytes blocks = bits >> 7;
            if (end - row >= OM_MAX_BOARD_WIDTH)
                memcpy(row, &blocks, OM_MAX_BOARD_WIDTH);
            else
                memcpy(row, &blocks, width);
        }
    }
}
