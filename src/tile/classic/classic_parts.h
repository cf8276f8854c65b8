/* What the greedy scan and the backtracking search share. */
#ifndef OM_TILE_CLASSIC_CLASSIC_PARTS_H
#define OM_TILE_CLASSIC_CLASSIC_PARTS_H

#include "base/memory.h"
#include "problem/draft.h"
#include "problem/inquiry.h"

enum om_scan_cell { OM_SCAN_WANTED, OM_SCAN_SPARE, OM_SCAN_BLOCKED };
enum { OM_SCAN_LEFTWARD = 1, OM_SCAN_UPWARD = 2, OM_SCAN_DIRECTIONS = 4 };

struct om_ranked_shape {
    int shape, piece, cell_count;
    int first_x;    /* the first cell's column in the shape's box */
    int64_t weight; /* how far its cells lie from the upper left */
    int *offsets;   /* of its cells on the board, from the first */
};

/* A shape, by its rank, anchored with its first cell on a cell of the board. */
struct om_anchored {
    int cell, rank;
};

/* The target, mirrored so that the scan goes in reading order, with walls to its right and below
 * that are as thick as any shape. A row's right wall is the next row's left wall. */
struct om_scan_board {
    struct om_draft *draft; /* whose pieces are walls too */
    const omino_grid *target;
    const omino_pieces *pieces;
    int direction, stride, end; /* `end` is the cell after the target's last row */
    uint8_t *cells;             /* an om_scan_cell each */
    struct om_ranked_shape *ranked;
    int64_t *stock; /* what is left of each piece */
    bool has_limits;
};

/* False once a limit is reached. */
static inline bool om_take_step(struct om_inquiry *inquiry)
{
    enum { STEPS_PER_POLL = 4096 };
    if (inquiry->request.work && inquiry->steps >= inquiry->request.work)
        return false;
    return !(++inquiry->steps % STEPS_PER_POLL ? om_run_aborted(inquiry->run)
                                               : om_run_poll(inquiry->run));
}

/* False when memory runs out. The board lives in `pool`, and needs a reset before it is used. */
bool om_scan_board_init(struct om_scan_board *board, struct om_draft *draft, struct om_pool *pool);

/* Gives the number of bare target cells. */
int64_t om_scan_board_reset(struct om_scan_board *board, int direction);

/* Only its shapes. */
void om_scan_board_turn(struct om_scan_board *board, int direction);

static inline void om_scan_board_fill(struct om_scan_board *board, struct om_anchored at,
                                      enum om_scan_cell value)
{
    const struct om_ranked_shape *shape = &board->ranked[at.rank];
    for (int i = 0; i < shape->cell_count; i++)
        board->cells[at.cell + shape->offsets[i]] = value;
    board->stock[shape->piece] += value == OM_SCAN_BLOCKED ? -1 : 1;
}

/* The rest add to the draft and give it as a cover, or NULL when memory runs out. */
omino_tiling *om_scan_board_tiling(const struct om_scan_board *board,
                                   const struct om_anchored *placed, int64_t count);

omino_tiling *om_tile_greedy(struct om_scan_board *board, struct om_inquiry *inquiry);

/* It gives up after `patience` steps that bring no better layout. A search that
 * runs out of choices goes into the inquiry's proof. */
omino_tiling *om_tile_backtrack(struct om_scan_board *board, uint64_t patience,
                                struct om_inquiry *inquiry);

#endif
