/* A cover in the making, as a map of the grid. Methods that lay pieces in no particular order use
 * it, and so do those that change the incumbent. */
#ifndef OM_PROBLEM_DRAFT_H
#define OM_PROBLEM_DRAFT_H

#include "base/memory.h"
#include "problem/problem.h"

/* What a cell holds. A piece's anchor has OM_DRAFT_ANCHOR plus its shape. */
enum { OM_DRAFT_BARE, OM_DRAFT_COVERED, OM_DRAFT_ANCHOR };

struct om_draft {
    const struct om_problem *problem; /* without laid pieces */
    int width, height;
    uint16_t *cells; /* row by row */
    int64_t *stock;  /* what is left of each piece */
};

/* An empty one, which lives in `pool`. False when memory runs out. */
bool om_draft_build(struct om_draft *draft, const struct om_problem *problem, struct om_pool *pool);

void om_draft_clear(struct om_draft *draft);

/* Lays the pieces of a cover on an empty draft, but for those that gain nothing and that no least
 * count may need. */
void om_draft_load(struct om_draft *draft, const omino_tiling *cover);

/* NULL when memory runs out. */
omino_tiling *om_draft_cover(const struct om_draft *draft);

static inline uint16_t *om_draft_at(const struct om_draft *draft, int x, int y)
{
    return draft->cells + (size_t)y * draft->width + x;
}

/* Lays or lifts a piece, and leaves the stock alone. */
static inline void om_draft_mark(const struct om_draft *draft, struct om_placement at, bool lays)
{
    const struct om_shape *shape = &draft->problem->pieces->shapes[at.shape];
    uint16_t *corner = om_draft_at(draft, at.x, at.y);
    for (int k = 1; k < shape->cell_count; k++)
        corner[shape->cells[k].y * draft->width + shape->cells[k].x] = lays;
    corner[shape->cells[0].x] = lays ? OM_DRAFT_ANCHOR + at.shape : OM_DRAFT_BARE;
}

/* Lays a piece on bare cells, if a copy is left. */
static inline void om_draft_lay(struct om_draft *draft, struct om_placement at)
{
    int64_t *left = &draft->stock[draft->problem->pieces->piece_of_shape[at.shape]];
    if (*left) {
        --*left;
        om_draft_mark(draft, at, true);
    }
}

/* The piece that has its anchor on a cell. */
static inline struct om_placement om_draft_piece(const struct om_draft *draft, int x, int y)
{
    int shape = *om_draft_at(draft, x, y) - OM_DRAFT_ANCHOR;
    return (struct om_placement){x - draft->problem->pieces->shapes[shape].cells[0].x, y, shape};
}

#endif
