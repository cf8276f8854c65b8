/* Methods take turns in a fixed order, and each round's turns are four times as long as the last's.
 * So whichever method suits a problem gets a fixed share of the steps, and nobody has to know
 * beforehand which that is. Only steps decide who goes next. The clock can end the rounds, but a
 * plan that ends by itself has taken the same turns on any machine. */
#include "plan/cover.h"

#include "base/bits.h"
#include "base/error.h"
#include "problem/rest.h"
#include "problem/score.h"

#include <assert.h>
#include <stdio.h>

enum { FIRST_TURN = 10000, FIRST_TURN_PER_CELL = 80, TURN_GROWTH = 4 };

static const uint64_t longest_turn = UINT64_C(1) << 56;

enum {
    BEST = 1 << OMINO_METHOD_BEST,
    GREEDY = 1 << OMINO_METHOD_GREEDY,
    BACKTRACK = 1 << OMINO_METHOD_BACKTRACK,
    CLASSIC = 1 << OMINO_METHOD_CLASSIC,
};

/* Each is a struct om_cover_method in a file of its own, and takes part under these choices. */
#define METHODS(ROW)                                                                               \
    ROW(om_by_arguments, BEST)                                                                     \
    ROW(om_by_fill, BEST)                                                                          \
    ROW(om_by_sweep, BEST)                                                                         \
    ROW(om_by_greedy_once_refuted, BEST)                                                           \
    ROW(om_by_local_search, BEST)                                                                  \
    ROW(om_by_exhaustion, BEST)                                                                    \
    ROW(om_by_greedy, GREEDY | CLASSIC)                                                            \
    ROW(om_by_backtracking, BACKTRACK)                                                             \
    ROW(om_by_short_backtracking, CLASSIC)

#define DECLARE(method, choices) extern const struct om_cover_method method;
#define LIST(method, choices) {&(method), (choices)},

METHODS(DECLARE)

static const struct {
    const struct om_cover_method *method;
    unsigned choices;
} methods[] = {METHODS(LIST)};

enum { METHOD_COUNT = OM_LENGTH(methods) };

struct planner {
    struct om_inquiry inquiry;
    bool is_in[METHOD_COUNT];
    struct om_turn turns[METHOD_COUNT];
};

/* Methods seek fewer pieces by themselves, so without prices the errors settle it. */
static bool is_settled(const struct om_inquiry *inquiry)
{
    bool has_more_aims = om_problem_features(inquiry->problem) & (OM_PRICES | OM_LEAST_COUNTS);
    return (inquiry->request.exact && inquiry->proof.errors) ||
           (inquiry->best->summary.errors == inquiry->proof.errors && !has_more_aims);
}

/* No limit ends it before there is a cover. */
static bool goes_on(struct planner *planner)
{
    struct om_inquiry *inquiry = &planner->inquiry;
    bool can_improve = false;
    for (int i = 0; i < METHOD_COUNT; i++)
        can_improve |= planner->is_in[i] && !methods[i].method->only_proves;
    return can_improve && (!inquiry->best || (!is_settled(inquiry) && om_steps_left(inquiry) &&
                                              !om_run_poll(inquiry->run)));
}

static bool take_turns(struct planner *planner)
{
    struct om_inquiry *inquiry = &planner->inquiry;
    uint64_t steps = FIRST_TURN + FIRST_TURN_PER_CELL * om_grid_count(inquiry->problem->target);
    for (int round = 0;; round++, steps = OM_MIN(steps * TURN_GROWTH, longest_turn))
        for (int i = 0; i < METHOD_COUNT; i++) {
            if (!goes_on(planner))
                return true;
            if (!planner->is_in[i])
                continue;
            struct om_turn *turn = &planner->turns[i];
            *turn = (struct om_turn){round, steps, turn->state};
            enum om_turn_result outcome = methods[i].method->take_turn(inquiry, turn);
            if (outcome == OM_LACKS_MEMORY)
                return false;
            planner->is_in[i] =
                outcome == OM_WANTS_ANOTHER_TURN &&
                (inquiry->best || (om_steps_left(inquiry) && !om_run_aborted(inquiry->run)));
        }
}

omino_stop om_why_stopped(struct om_run *run, bool is_optimal, bool is_out_of_work)
{
    if (om_run_aborted(run))
        return om_run_aborted(run) == OM_CANCELLED ? OMINO_STOP_INTERRUPT : OMINO_STOP_TIME;
    return is_optimal ? OMINO_STOP_OPTIMAL : is_out_of_work ? OMINO_STOP_WORK : OMINO_STOP_STALLED;
}

static void sum_up(struct om_inquiry *inquiry)
{
    omino_summary *summary = &inquiry->best->summary;
    const struct om_proof *proof = &inquiry->proof;
    assert(proof->errors <= summary->errors ||
           om_score_of(inquiry->problem, inquiry->best).lacking);
    summary->lower_bound = proof->errors;
    om_summary_derive(summary);
    summary->stopped = om_why_stopped(inquiry->run, summary->optimal, !om_steps_left(inquiry));
    if (proof->errors)
        snprintf(summary->bound_reason, sizeof summary->bound_reason, "%s",
                 *proof->reason ? proof->reason
                                : "every way to lay the pieces leads to a dead end");
}

/* NULL when memory runs out. */
static omino_tiling *solve(struct om_problem problem, struct om_cover_plan *plan)
{
    const omino_grid *target = problem.target;
    problem.overhang &= om_grid_count(target) < (int64_t)target->width * target->height;
    struct planner planner = {{&problem, plan->request, plan->run}};
    struct om_inquiry *inquiry = &planner.inquiry;
    for (int i = 0; i < METHOD_COUNT; i++)
        planner.is_in[i] = methods[i].choices >> plan->method & 1 &&
                           !(om_problem_features(&problem) & ~methods[i].method->handles);
    bool has_memory = take_turns(&planner) &&
                      (inquiry->best || om_offer(inquiry, om_cover_new(&problem, NULL, 0)));
    for (int i = 0; i < METHOD_COUNT; i++)
        if (planner.turns[i].state)
            methods[i].method->release(planner.turns[i].state);
    om_pool_release(&inquiry->pool);
    plan->steps = inquiry->steps;
    if (!has_memory) {
        omino_tiling_free(inquiry->best);
        return NULL;
    }
    sum_up(inquiry);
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
