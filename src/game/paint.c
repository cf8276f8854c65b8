#include "game/paint.h"

#include <string.h>

char om_color_letter(int color)
{
    if (color == OM_NO_BLOCK || color == OM_GREY)
        return color == OM_NO_BLOCK ? '.' : 'X';
    return om_piece_letter(color - 1);
}

uint32_t om_color_rgb(int color)
{
    return color == OM_GREY ? 0x8a8f98 : om_tetromino(color - 1)->color;
}

int om_paint_height(const struct om_paint *paint)
{
    static const uint8_t bare[OM_MAX_BOARD_WIDTH] = {OM_NO_BLOCK};
    int rows = OM_MAX_BOARD_HEIGHT;
    while (rows && memcmp(paint->cells[rows - 1], bare, sizeof bare) == 0)
        rows--;
    return rows;
}

void om_paint_text(const struct om_paint *paint, int width, char text[OM_ROWS_TEXT_SIZE])
{
    for (int y = om_paint_height(paint); y-- > 0;) {
        for (int x = 0; x < width; x++)
            *text++ = om_color_letter(paint->cells[y][x]);
        if (y)
            *text++ = '/';
    }
    *text = '\0';
}

void om_paint_clear_rows(struct om_paint *paint, uint64_t rows, int height)
{
    int top = height - 1;
    for (; rows; rows = (rows & (rows - 1)) >> 1) {
        int y = om_lowest_bit(rows);
        memmove(paint->cells + y, paint->cells + y + 1, (top - y) * sizeof *paint->cells);
        memset(paint->cells[top], OM_NO_BLOCK, sizeof *paint->cells);
    }
}

void om_paint_raise(struct om_paint *paint, int rows)
{
    memmove(paint->cells + rows, paint->cells, (OM_MAX_BOARD_HEIGHT - rows) * sizeof *paint->cells);
    memset(paint->cells, OM_NO_BLOCK, rows * sizeof *paint->cells);
}

void om_paint_follow(struct om_paint *paint, const struct om_game *game)
{
    struct om_point cells[OM_PIECE_CELLS];
    om_pose_cells(&game->setup->forms, game->last, cells);
    for (int i = 0; i < OM_PIECE_CELLS; i++)
        paint->cells[cells[i].y][cells[i].x] = om_color_of(game->last.piece);
    om_paint_clear_rows(paint, game->cleared_rows, game->board.height);
    if (game->risen)
        om_paint_raise(paint, game->risen);
    for (int y = 0; y < game->risen; y++)
        for (int x = 0; x < game->board.width; x++)
            paint->cells[y][x] = om_board_cell(&game->board, x, y) ? OM_GREY : OM_NO_BLOCK;
}
