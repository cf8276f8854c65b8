/* Takes the laid pieces out of a problem, has the planner solve the rest, and sums up. */
#include "plan/cover.h"

#include "base/bits.h"
#include "base/error.h"
#include "plan/planner.h"
#include "problem/rest.h"
#include "problem/score.h"

#include <assert.h>
#include <stdio.h>

omino_stop om_why_stopped(struct om_run *run, bool is_optimal, bool is_out_of_work)
{
    if (om_run_aborted(run))
        return om_run_aborted(run) == OM_CANCELLED ? OMINO_STOP_INTERRUPT : OMINO_STOP_TIME;
    return is_optimal ? OMINO_STOP_OPTIMAL : is_out_of_work ? OMINO_STOP_WORK : OMINO_STOP_STALLED;
}

void om_give_reason(omino_summary *summary, const struct om_proof *proof)
{
    snprintf(summary->bound_reason, sizeof summary->bound_reason, "%s",
             *proof->reason ? proof->reason : "every way to lay the pieces leads to a dead end");
}

static void sum_up(struct om_inquiry *inquiry)
{
    omino_summary *summary = &inquiry->best->summary;
    const struct om_proof *proof = &inquiry->proof;
    assert(proof->errors <= summary->errors || inquiry->score.lacking);
    summary->lower_bound = proof->errors;
    summary->price_bound = om_price_bound(inquiry);
    om_summary_derive(summary);
    bool is_price_open = !inquiry->request.ignores_price &&
                         om_has_stated_prices(inquiry->problem->pieces) &&
                         summary->price_bound < summary->price;
    summary->stopped = om_why_stopped(
        inquiry->run, om_errors_are_settled(inquiry) && !is_price_open, !om_steps_left(inquiry));
    if (proof->errors)
        om_give_reason(summary, proof);
}

/* NULL when memory runs out. */
static omino_tiling *solve(struct om_problem problem, struct om_cover_plan *plan)
{
    const omino_grid *target = problem.target;
    problem.overhang &=
        om_grid_count(target) + om_grid_count(problem.optional) < om_usable_cells(&problem);
    struct om_planner planner;
    struct om_inquiry *inquiry = &planner.inquiry;
    om_planner_start(&planner, &problem, plan->request, plan->run);
    bool has_memory = true;
    while (has_memory && om_planner_goes_on(&planner))
        has_memory = om_planner_take_round(&planner);
    has_memory = has_memory && om_planner_take_owed_turns(&planner) &&
                 (inquiry->best || om_offer(inquiry, om_cover_new(&problem, NULL, 0)));
    if (has_memory)
        sum_up(inquiry);
    om_planner_release(&planner);
    plan->steps = om_steps_left(inquiry) ? inquiry->steps : plan->request.work;
    if (!has_memory) {
        omino_tiling_free(inquiry->best);
        return NULL;
    }
    plan->is_short = inquiry->score.lacking;
    plan->is_impossible = inquiry->proof.is_impossible;
    return inquiry->best;
}

omino_status om_plan_cover(const struct om_problem *problem, struct om_cover_plan *plan,
                           omino_tiling **out, omino_error *error)
{
    assert(!problem->target->colors);
    if (!problem->laid_count) {
        *out = solve(*problem, plan);
        return *out ? OMINO_OK : om_no_memory(error);
    }
    struct om_rest rest;
    omino_status status = om_rest_build(&rest, problem, error);
    omino_tiling *of_rest = status == OMINO_OK ? solve(rest.problem, plan) : NULL;
    *out = of_rest ? om_rest_complete(problem, of_rest) : NULL;
    omino_tiling_free(of_rest);
    om_rest_release(&rest);
    return *out || status != OMINO_OK ? status : om_no_memory(error);
}
