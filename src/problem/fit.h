/* Where a piece fits: the rule that every method's own tables must agree with. */
#ifndef OM_PROBLEM_FIT_H
#define OM_PROBLEM_FIT_H

#include "problem/problem.h"

enum { OM_NO_FIT = -1 };

/* The spare cells under a shape whose box has its top left at (x, y). OM_NO_FIT if it leaves the
 * grid, lies on a wall, or has more than `most` of them. */
static inline int om_overhang_of(const struct om_problem *problem, const struct om_shape *shape,
                                 int x, int y, int most)
{
    const omino_grid *grid = problem->target;
    if (x < 0 || y < 0 || x + shape->width > grid->width || y + shape->height > grid->height)
        return OM_NO_FIT;
    int overhang = 0;
    for (int k = 0; k < shape->cell_count; k++) {
        enum om_cell_role role = om_role_of(problem, x + shape->cells[k].x, y + shape->cells[k].y);
        overhang += role == OM_SPARE;
        if (role == OM_WALL || overhang > most)
            return OM_NO_FIT;
    }
    return overhang;
}

/* A piece with more overhang adds as many errors as it removes, or more. */
static inline int om_most_useful_overhang(int size)
{
    return (size - 1) / 2;
}

/* The errors that a placement removes, less those that it adds; or 0 if that is none or fewer. */
static inline int om_gain_of(const struct om_problem *problem, struct om_placement at)
{
    const struct om_shape *shape = &problem->pieces->shapes[at.shape];
    int overhang =
        om_overhang_of(problem, shape, at.x, at.y, om_most_useful_overhang(shape->cell_count));
    int gain = overhang == OM_NO_FIT ? 0 : shape->cell_count - 2 * overhang;
    for (int k = 0; problem->optional && k < shape->cell_count && gain; k++)
        gain -= om_grid_get(problem->optional, at.x + shape->cells[k].x, at.y + shape->cells[k].y);
    return gain;
}

/* Could a best cover of `cells` target cells use more copies than the piece has? */
bool om_can_run_out(const struct om_problem *problem, int64_t cells, int piece);

/* Can some piece in stock cover the cell with no overhang? */
bool om_can_cover(const struct om_problem *problem, int x, int y);

bool om_fits_anywhere(const struct om_problem *problem, int piece);

/* A rectangle that holds every placement. */
struct om_rectangle om_problem_box(const struct om_problem *problem);

static inline bool om_fits_box(const struct om_shape *shape, struct om_rectangle box)
{
    return shape->width <= box.right - box.left && shape->height <= box.bottom - box.top;
}

#endif
