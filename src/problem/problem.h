/* The one statement of a problem. Each method compiles it to structs of its own.
 *
 * A cover is a set of placements that do not overlap, keep to the stock and include those that lie
 * already. Each cell of the grid has one of four roles:
 *
 *     role    bare        covered
 *     must    an error    fine
 *     may     fine        fine
 *     spare   fine        an error
 *     wall    fine        not allowed
 *
 * The pieces carry their least and most counts and their prices. score.h ranks the covers. */
#ifndef OM_PROBLEM_PROBLEM_H
#define OM_PROBLEM_PROBLEM_H

#include "shape/tiling.h"

/* It borrows all that it points to. The three grids have one size, and no cell in common. */
struct om_problem {
    const omino_grid *target; /* the cells that must be covered */
    const omino_pieces *pieces;
    bool overhang;              /* are the cells in none of the grids spare, rather than walls? */
    const omino_grid *optional; /* the cells that may be covered, or NULL */
    const omino_grid *walls;    /* cells that are walls even with overhang, or NULL */
    const struct om_placement *laid;
    int64_t laid_count;
};

enum om_cell_role { OM_MUST, OM_MAY, OM_SPARE, OM_WALL };

/* What a problem may have beyond a target, a stock and overhang. Methods and arguments say which of
 * these they can take. */
enum om_problem_feature {
    OM_OPTIONAL_CELLS = 1,
    OM_WALLS_AMONG_SPARES = 2,
    OM_LEAST_COUNTS = 4,
    OM_PRICES = 8, /* other than one and the same, above 0 */
    OM_LAID_PIECES = 16,
    OM_CORNER_JOINS = 32,
};

enum { OM_EVERY_FEATURE = 63 };

unsigned om_problem_features(const struct om_problem *problem);

/* The cells that a piece may lie on. */
int64_t om_usable_cells(const struct om_problem *problem);

/* Of a cell on the grid. */
static inline enum om_cell_role om_role_of(const struct om_problem *problem, int x, int y)
{
    if (om_grid_get(problem->target, x, y))
        return OM_MUST;
    if (problem->optional && om_grid_get(problem->optional, x, y))
        return OM_MAY;
    bool is_wall = !problem->overhang || (problem->walls && om_grid_get(problem->walls, x, y));
    return is_wall ? OM_WALL : OM_SPARE;
}

#endif
