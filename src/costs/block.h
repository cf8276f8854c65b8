/* A rectangle of cells whose duals one task changes, laid out for vector lanes.
 *
 * Cells that lie a multiple of the widest and the tallest piece apart share no placement. So they
 * can all take a Gauss-Seidel step at once. They form a phase, and a phase is one array:
 *
 *     a b a b a b
 *     c d c d c d    ->    a a a a a a | b b b b b b | c c c | d d d
 *     a b a b a b
 *
 * Each shape has a plane in that order, with a number for each corner. The placements that put one
 * given cell of the shape on the cells of a phase are then side by side too. */
#ifndef OM_COSTS_BLOCK_H
#define OM_COSTS_BLOCK_H

#include "costs/board.h"
#include "costs/lanes.h"

/* The loss of a placement that does not fit. */
enum { OM_NO_FIT_LOSS = 1 << 30 };

struct om_block {
    const struct om_cost_board *board;
    void *context;
    struct om_rectangle area;    /* its cells */
    struct om_rectangle corners; /* of the placements that may touch them */
    int phases, phase_size;
    int first, end; /* the places within a phase at which there are cells */
    int plane_size;
    int *column_places, *row_places; /* they add up to a cell's place; from the first corner on */

    int32_t *planes;  /* for each shape, and then two for the cells; zero at first */
    int *options;     /* for each phase: from a cell's place, to the placements over it */
    int option_count; /* of one phase */
    bool *has_shape;  /* the visitor tells which shapes fit somewhere */
    int32_t *duals;   /* row by row from the first corner, as they were when it was last loaded */
    int32_t *pens;    /* in the same way, if the board has them */
    int dual_stride;
    int32_t *losses;    /* of a row of corners */
    float *of_supplies; /* a number for each; zero at first */
    uint64_t lane_ops;  /* that the visitor made */
};

static inline int om_block_place(const struct om_block *block, int x, int y)
{
    return block->column_places[x - block->corners.left] +
           block->row_places[y - block->corners.top];
}

static inline int32_t *om_block_plane(const struct om_block *block, int index)
{
    return block->planes + (size_t)index * block->plane_size;
}

/* One of the two for the cells. */
static inline int32_t *om_block_cells(const struct om_block *block, int index)
{
    return om_block_plane(block, block->board->problem->pieces->shape_count + index);
}

void om_block_load_duals(struct om_block *block);

/* Once `has_shape` is filled in. */
void om_block_list_options(struct om_block *block);

/* Fills `losses` from a layer of the menu, up to a whole vector. With pens, a placement fits only
 * within one. False if the menu has none in that row. */
OM_ALWAYS_INLINE bool om_block_find_losses(struct om_block *block, int layer, int shape, int y)
{
    const struct om_cost_board *board = block->board;
    const struct om_shape *it = &board->problem->pieces->shapes[shape];
    size_t entry = om_menu_plane(board, layer, shape) + y * board->width + block->corners.left;
    const uint16_t *supplies = board->menu.supplies + entry;
    const int32_t *costs = board->menu.costs + entry;
    int count = block->corners.right - block->corners.left, all = OM_NO_SUPPLY;
    bool has_limits = om_has_limits(board);
    for (int i = 0; i < count; i++) {
        all &= supplies[i];
        int32_t rent =
            has_limits && supplies[i] != OM_NO_SUPPLY ? om_rent_of(board, supplies[i]) : 0;
        block->losses[i] = supplies[i] == OM_NO_SUPPLY ? OM_NO_FIT_LOSS : costs[i] + rent;
    }
    if (all == OM_NO_SUPPLY)
        return false;
    const int32_t *duals = block->duals + (y - block->corners.top) * block->dual_stride;
    OM_WHOLES(block->losses + count) = (om_wholes){0} + OM_NO_FIT_LOSS;
    for (int i = 0; i < count; i += OM_LANES) {
        om_wholes paid = {0}, losses = OM_WHOLES(block->losses + i);
        for (int k = 0; k < it->cell_count; k++)
            paid += OM_WHOLES(duals + i + it->cells[k].y * block->dual_stride + it->cells[k].x);
        if (board->pens) {
            const int32_t *pens = block->pens + (duals - block->duals) + i;
            om_wholes pen = OM_WHOLES(pens + it->cells[0].x), fits = pen != 0;
            for (int k = 1; k < it->cell_count; k++)
                fits &=
                    pen == OM_WHOLES(pens + it->cells[k].y * block->dual_stride + it->cells[k].x);
            losses = OM_PICK(fits, losses, (om_wholes){0} + OM_NO_FIT_LOSS);
        }
        OM_WHOLES(block->losses + i) = losses - (paid & (losses != OM_NO_FIT_LOSS));
    }
    return true;
}

typedef void om_block_fn(struct om_block *block, enum om_cpu cpu);

/* Hands each block of the board to `visit`, which may change the duals of its area. Blocks that
 * run at once share no placement. `turn` moves the cuts between them. It leaves some out if the run
 * ends. False when memory runs out. */
bool om_visit_blocks(struct om_cost_board *board, int turn, om_block_fn *visit, void *context);

#endif
