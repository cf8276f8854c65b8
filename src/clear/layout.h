/* A layout is some pieces in their places on a board: the solution of a perfect clear, or a set-up.
 * It is written down as one way to play it, but stands for every order of the same pieces. */
#ifndef OM_CLEAR_LAYOUT_H
#define OM_CLEAR_LAYOUT_H

#include "clear/controls.h"

/* A queue has room for one more, which stays on hold. */
enum { OM_MAX_LAID = OM_MAX_QUEUE - 1, OM_MAX_LAYOUTS = 1000000 };

struct om_pc_layout {
    const struct om_board *board; /* borrowed. Its full rows clear before the first piece */
    int count;
    struct om_pose placements[OM_MAX_LAID]; /* in turn, each on the board as it then is */
    om_queue queue;                         /* that can play them so; 0 if none is known */

    /* From om_count_covers(). */
    bool is_buildable;       /* by real moves in some order, whatever the queues */
    size_t covers;           /* how many of the queues can build it, */
    const uint64_t *covered; /* and a bit for each, if a table was asked for */
};

/* Start from {0}. */
struct om_pc_layouts {
    struct om_pc_layout *items;
    size_t count, capacity;
    uint64_t *table; /* what their `covered` point into */
};

/* Past OM_MAX_LAYOUTS it gives OMINO_LIMIT. */
omino_status om_add_layout(struct om_pc_layouts *layouts, const struct om_pc_layout *layout,
                           omino_error *error);
void om_layouts_free(struct om_pc_layouts *layouts);

/* Where a piece lies if no row is ever taken out. One that is played across a cleared row has a
 * gap there. */
struct om_laid_piece {
    struct om_pose pose; /* its y means nothing */
    uint64_t rows;
    uint64_t columns[OM_PIECE_CELLS]; /* from pose.x on */
};

/* In the order of the placements. */
void om_lay_pieces(const struct om_setup *setup, const struct om_pc_layout *layout,
                   struct om_laid_piece pieces[OM_MAX_LAID]);

/* With the rows that clear. */
int om_layout_height(const struct om_setup *setup, const struct om_pc_layout *layout);

/* The board with those of the pieces that `laid` has a bit for, and its full rows still in it. */
struct om_board om_board_with(const struct om_board *board, const struct om_laid_piece *pieces,
                              uint32_t laid);

/* Where a piece lies once those rows are gone; false if it still has a gap. */
bool om_pose_after(const struct om_laid_piece *piece, uint64_t cleared, struct om_pose *pose);

/* Its board is written to `board`. */
struct om_pc_layout om_mirror_layout(const struct om_forms *forms,
                                     const struct om_pc_layout *layout, struct om_board *board);

/* Gives the rows that were full, as bits. */
static inline uint64_t om_clear_full_rows(struct om_board *board)
{
    return om_board_lock(board, &(struct om_form){0}, 0, 0);
}

#endif
