/* The problem that is left beside the pieces that already lie, so that no method needs to know of
 * those. */
#ifndef OM_PROBLEM_REST_H
#define OM_PROBLEM_REST_H

#include "problem/problem.h"

struct om_rest {
    struct om_problem problem;
    omino_grid *target, *optional, *walls;
    omino_pieces *pieces;
};

/* Refuses laid pieces that break a rule. Release `*rest` with om_rest_release(), after a failure
 * too. */
omino_status om_rest_build(struct om_rest *rest, const struct om_problem *whole,
                           omino_error *error);
void om_rest_release(struct om_rest *rest);

/* A cover of the whole, with its bound, from one of the rest. NULL when memory runs out. */
omino_tiling *om_rest_complete(const struct om_problem *whole, const omino_tiling *of_rest);

#endif
