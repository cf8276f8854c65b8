/* The tetrominoes as games use them: turned, cut into columns, and with y up. */
#ifndef OM_GAME_FORM_H
#define OM_GAME_FORM_H

#include "shape/tetrominoes.h"

/* A piece is an index for om_tetromino(), or OM_NO_PIECE. */
enum { OM_PIECE_I, OM_PIECE_J, OM_PIECE_L, OM_PIECE_O, OM_PIECE_S, OM_PIECE_T, OM_PIECE_Z };
enum { OM_NO_PIECE = OM_TETROMINOES, OM_TURN_COUNT = 4, OM_PIECE_CELLS = 4 };

/* One piece in one orientation. */
struct om_form {
    uint8_t columns[OM_PIECE_CELLS]; /* from the left, bit 0 at the bottom; 0 past the width */
    uint8_t width, height;
    uint16_t row_cells; /* how many cells each row has, in four bits each from the bottom */
};

struct om_forms {
    struct om_form of[OM_TETROMINOES + 1][OM_TURN_COUNT]; /* those of OM_NO_PIECE have no cells */
    uint8_t distinct[OM_TETROMINOES]; /* the turns after which a piece repeats */
};

/* Where a piece is. A placement is a pose in which a piece locks. */
struct om_pose {
    uint8_t piece;
    uint8_t turns : 4; /* clockwise from north, 0 to 3 */
    uint8_t spin : 4;  /* the omino_spin that it would lock with */
    int8_t x, y;       /* the bottom left of its bounding box */
};

struct om_point {
    int x, y;
};

void om_forms_derive(struct om_forms *forms);

static inline const struct om_form *om_form_of(const struct om_forms *forms, struct om_pose pose)
{
    return &forms->of[pose.piece][pose.turns];
}

/* Column by column from the left, each from the bottom. */
void om_pose_cells(const struct om_forms *forms, struct om_pose pose,
                   struct om_point cells[OM_PIECE_CELLS]);

/* Do two poses cover the same cells? */
static inline bool om_same_cells(const struct om_forms *forms, struct om_pose a, struct om_pose b)
{
    return a.piece == b.piece && a.x == b.x && a.y == b.y &&
           (a.turns - b.turns) % forms->distinct[a.piece] == 0;
}

/* The piece with that letter, in either case, or OM_NO_PIECE. */
int om_piece_named(char letter);

char om_piece_letter(int piece);

/* As the Tetris Bot Protocol has them: "north", "east", "south", "west"; "none", "mini", "full". */
const char *om_facing_name(int turns);
const char *om_spin_name(int spin);

#endif
