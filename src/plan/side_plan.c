#include "plan/side_plan.h"

#include "shape/packing.h"

void om_side_plan_start(struct om_side_plan *side, const struct om_inquiry *inquiry,
                        struct om_cover_request request)
{
    side->problem.pieces = side->pieces;
    om_planner_start(&side->planner, &side->problem, request, inquiry->run);
}

bool om_side_plan_start_plain(struct om_side_plan *side, const struct om_inquiry *inquiry,
                              const struct om_problem *problem, struct om_cover_request request)
{
    bool keeps_cells =
        !(om_problem_features(problem) & (OM_OPTIONAL_CELLS | OM_WALLS_AMONG_SPARES));
    *side = (struct om_side_plan){{problem->target, .overhang = problem->overhang && keeps_cells},
                                  om_pieces_copy(problem->pieces)};
    omino_pieces *pieces = side->pieces;
    if (!pieces)
        return false;
    for (int kind = 0; kind < pieces->kind_count; kind++)
        pieces->kinds[kind].least = 0;
    om_hide_prices(pieces);
    om_side_plan_start(side, inquiry, request);
    return true;
}

bool om_side_plan_take_round(struct om_side_plan *side, uint64_t *steps, bool *has_news)
{
    struct om_inquiry *own = &side->planner.inquiry;
    uint64_t gains = own->gains;
    own->steps = *steps;
    bool has_memory =
        om_planner_take_round(&side->planner) &&
        (om_planner_goes_on(&side->planner) || om_planner_take_owed_turns(&side->planner));
    *steps = own->steps;
    *has_news = own->gains != gains;
    return has_memory;
}

void om_side_plan_release(struct om_side_plan *side)
{
    omino_tiling_free(side->planner.inquiry.best);
    om_planner_release(&side->planner);
    omino_pieces_free(side->pieces);
}
