/* The field: the cells that a perfect clear must fill. Each keeps its number while rows clear, so
 * the cells still to fill are one 64-bit word, and a clear is an exact cover of them. A piece that
 * is played after a row has cleared may lie on both sides of that row. Its cells are then a "part"
 * with a gap:
 *
 *    T T T . .
 *    X X X X X   <- cleared before the T is played
 *    . T . . .
 *
 * The parts are every orientation of every piece, at every column, in every choice of rows. So they
 * include whatever real moves can fill. */
#ifndef OM_CLEAR_FIELD_H
#define OM_CLEAR_FIELD_H

#include "game/rules.h"

enum { OM_PC_MAX_LINES = 12, OM_PC_MAX_CELLS = 64, OM_PC_MAX_PIECES = OM_PC_MAX_CELLS / 4 };

/* Somewhere that a piece might end up, once the rows between its cells have cleared. */
struct om_pc_part {
    uint64_t cells;
    int piece;
};

struct om_pc_position {
    struct om_board board;
    uint64_t empty;                /* the cells still to fill */
    int lines;                     /* still to clear */
    uint8_t rows[OM_PC_MAX_LINES]; /* for each of those, its row at the start */
};

struct om_pc_field {
    const struct om_setup *setup; /* borrowed */
    int lines, pieces;            /* to clear and to place */
    struct om_board board;        /* as it was given, with its full rows */
    struct om_pc_position start;
    /* The bit of each cell by x and starting row, or 0 for a block. They count up each column. */
    uint64_t bits[OM_MAX_BOARD_WIDTH][OM_PC_MAX_LINES];
    uint64_t left_of[OM_MAX_BOARD_WIDTH];     /* the cells of the columns before x */
    struct om_pc_part *parts;                 /* ordered by their lowest bit, */
    uint32_t first_part[OM_PC_MAX_CELLS + 1]; /* and where those of each begin */
};

/* `board` may have full rows, which count among the lines. Refuses a board that no pieces could
 * fill to that height. Release it with om_pc_field_free(), unless this fails. */
omino_status om_pc_field_init(struct om_pc_field *field, const struct om_setup *setup,
                              const struct om_board *board, int lines, omino_error *error);
void om_pc_field_free(struct om_pc_field *field);

/* The cells that a placement within the position's lines fills. */
static inline uint64_t om_pc_cells(const struct om_pc_field *field,
                                   const struct om_pc_position *position, struct om_pose placement)
{
    const struct om_form *form = om_form_of(&field->setup->forms, placement);
    uint64_t cells = 0;
    for (int x = 0; x < form->width; x++)
        for (unsigned rows = form->columns[x]; rows; rows &= rows - 1)
            cells |=
                field->bits[placement.x + x][position->rows[placement.y + om_lowest_bit(rows)]];
    return cells;
}

void om_pc_play(const struct om_pc_field *field, struct om_pc_position *position,
                struct om_pose placement);

#endif
