/* The colours of a board's blocks, which the rules do not need. */
#ifndef OM_GAME_PAINT_H
#define OM_GAME_PAINT_H

#include "game/game.h"

/* A colour is one of these, or between them that of a piece. */
enum { OM_NO_BLOCK = 0, OM_GREY = OM_NO_PIECE + 1 };

/* OM_NO_PIECE gives OM_GREY. */
static inline uint8_t om_color_of(int piece)
{
    return (uint8_t)(piece + 1);
}

/* '.' for OM_NO_BLOCK and 'X' for OM_GREY. */
char om_color_letter(int color);

/* 0xRRGGBB, for any but OM_NO_BLOCK. */
uint32_t om_color_rgb(int color);

/* Start from {0}. */
struct om_paint {
    uint8_t cells[OM_MAX_BOARD_HEIGHT][OM_MAX_BOARD_WIDTH]; /* by y and x */
};

/* The rows up to the highest that is not bare. */
int om_paint_height(const struct om_paint *paint);

enum { OM_ROWS_TEXT_SIZE = OM_MAX_BOARD_HEIGHT * (OM_MAX_BOARD_WIDTH + 1) };

/* Those rows from the top down, such as "LL../LXX.". */
void om_paint_text(const struct om_paint *paint, int width, char text[OM_ROWS_TEXT_SIZE]);

/* Takes out the rows whose bits are set, of a board of that height. */
void om_paint_clear_rows(struct om_paint *paint, uint64_t rows, int height);

/* Pushes bare rows in at the bottom. */
void om_paint_raise(struct om_paint *paint, int rows);

/* Does what the game's latest lock did to its board: the piece, the clear and the garbage. */
void om_paint_follow(struct om_paint *paint, const struct om_game *game);

#endif
