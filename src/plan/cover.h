/* The planner for best covers: the one place that chooses among their methods. */
#ifndef OM_PLAN_COVER_H
#define OM_PLAN_COVER_H

#include "omino/tile.h"
#include "problem/inquiry.h"

struct om_cover_plan {
    struct om_cover_request request;
    struct om_run *run;
    uint64_t steps;               /* on return, those that it took */
    bool is_short, is_impossible; /* on return: the cover lacks some least counts; and all must */
};

/* The best cover that it finds, with the bound, the reason and why it stopped. The target has no
 * colours, and the shapes have fewer than OM_MAX_OPTIONS cells in all. A problem that no method can
 * take gets the empty cover. */
omino_status om_plan_cover(const struct om_problem *problem, struct om_cover_plan *plan,
                           omino_tiling **out, omino_error *error);

/* The same for a target with colours, and no feature but prices. No piece crosses from one colour
 * to another. */
omino_status om_plan_stacks(const struct om_problem *problem, struct om_cover_plan plan,
                            omino_tiling **out, omino_error *error);

/* Why no tiling is perfect. */
void om_give_reason(omino_summary *summary, const struct om_proof *proof);

omino_stop om_why_stopped(struct om_run *run, bool is_optimal, bool is_out_of_work);

#endif
