/* A second planner, on a simpler problem whose covers serve the first. It shares the first's steps.
 */
#ifndef OM_PLAN_SIDE_PLAN_H
#define OM_PLAN_SIDE_PLAN_H

#include "plan/planner.h"

/* Start from the problem and its pieces, which it owns. */
struct om_side_plan {
    struct om_problem problem;
    omino_pieces *pieces;
    struct om_planner planner;
};

void om_side_plan_start(struct om_side_plan *side, const struct om_inquiry *inquiry,
                        struct om_cover_request request);

/* The same from {0}, on `problem` without its features. False when memory runs out. */
bool om_side_plan_start_plain(struct om_side_plan *side, const struct om_inquiry *inquiry,
                              const struct om_problem *problem, struct om_cover_request request);

/* It adds to `*steps`. `*has_news` tells if its incumbent is a new one. False when memory runs out.
 */
bool om_side_plan_take_round(struct om_side_plan *side, uint64_t *steps, bool *has_news);

void om_side_plan_release(struct om_side_plan *side);

#endif
