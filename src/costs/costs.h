/* A cover problem in which each placement has a cost. Covers rank by their bare cells, and then by
 * the sum of their costs. No piece overhangs.
 *
 * A piece is taken from a supply, which has a colour and a cost, and may run out. A placement costs
 * what its supply does, plus the stain that this colour leaves on each of its cells. Bricks have
 * prices and fixed colours, and a poster has stains, so both are this one problem. With stains, a
 * bare cell costs more the further it is from the target's outline, so that holes keep to the edge.
 */
#ifndef OM_COSTS_COSTS_H
#define OM_COSTS_COSTS_H

#include "shape/tiling.h"

enum {
    OM_COST_BITS = 24,              /* no placement costs more */
    OM_MAX_COSTED_SIDE = 16,        /* of a piece */
    OM_MAX_COSTED_PLACES = 1 << 26, /* cells times shapes */
    OM_NO_LIMIT = 0,
    OM_LIMITS_PER_SUPPLY = 2, /* its own, and one that it shares with other colours */
};

struct om_supply {
    int piece, color;
    int32_t cost;
    int limits[OM_LIMITS_PER_SUPPLY]; /* each copy counts against these */
    int lot;                          /* for the caller */
};

/* It borrows all that it points to. Cells are numbered row by row. */
struct om_cost_problem {
    const omino_grid *target;
    const omino_pieces *pieces;       /* their counts and prices do not matter */
    const struct om_supply *supplies; /* in the order of their pieces, and then of their colours */
    int supply_count;                 /* fewer than UINT16_MAX */
    const int64_t *limits;            /* the copies that each allows */
    int limit_count;                  /* the first is OM_NO_LIMIT */

    /* It has one of these. */
    const uint8_t *colors;  /* of each cell: a piece must have the colour of all that it covers */
    const uint16_t *stains; /* for each colour, of each cell; then OM_STAIN_PADDING more */
    int stain_shift;        /* a stain costs 2 to this power */

    int32_t grain;        /* every cost is a multiple of it */
    int32_t coarse, fine; /* two choices for a cell differ by about this much: at most, at least */
};

/* A difference in colour of 1, which is just visible, is a stain of so much. */
enum { OM_STAIN_UNIT = 500, OM_STAIN_PADDING = 8 };

/* What lies on a cell. */
struct om_laid {
    uint16_t supply; /* or OM_NO_SUPPLY */
    uint16_t shape;
    struct om_cell offset; /* of this cell in the shape's box */
};

enum { OM_NO_SUPPLY = UINT16_MAX };

struct om_cost_score {
    int64_t bare, cost;
};

static inline bool om_costs_less(struct om_cost_score a, struct om_cost_score b)
{
    return a.bare != b.bare ? a.bare < b.bare : a.cost < b.cost;
}

/* Each piece has one such cell. */
static inline bool om_is_anchor(const omino_pieces *pieces, struct om_laid laid)
{
    return laid.supply != OM_NO_SUPPLY && !laid.offset.y &&
           laid.offset.x == pieces->shapes[laid.shape].cells[0].x;
}

/* Writes a piece into a cover. `corner` is the cell at the top left of its box. */
static inline void om_lay(const struct om_cost_problem *problem, struct om_laid *cover, int corner,
                          int shape, int supply)
{
    const struct om_shape *it = &problem->pieces->shapes[shape];
    for (const struct om_cell *cell = it->cells; cell < it->cells + it->cell_count; cell++)
        cover[corner + cell->y * problem->target->width + cell->x] =
            (struct om_laid){supply, shape, *cell};
}

static inline int32_t om_cost_of(const struct om_cost_problem *problem, int corner, int shape,
                                 int supply)
{
    const struct om_shape *it = &problem->pieces->shapes[shape];
    size_t width = problem->target->width;
    size_t first = problem->supplies[supply].color * width * problem->target->height + corner;
    int32_t stain = 0;
    for (int k = 0; problem->stains && k < it->cell_count; k++)
        stain += problem->stains[first + it->cells[k].y * width + it->cells[k].x];
    return problem->supplies[supply].cost + (stain << problem->stain_shift);
}

#endif
