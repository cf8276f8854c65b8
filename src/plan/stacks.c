/* Shares the steps among the stacks of a large mosaic. Only one is in memory at a time, so a stack
 * cannot pause, and each round solves it afresh with more work. The first round is short, so that
 * every stack has a fair cover before the clock can end the run. */
#include "plan/cover.h"

#include "base/bits.h"
#include "base/error.h"
#include "mosaic/layers.h"
#include "problem/score.h"

#include <assert.h>
#include <string.h>

enum { FIRST_STEPS_PER_CELL = 2, WORK_GROWTH = 4, MOST_STACKS = UINT8_MAX };

struct mosaic {
    const struct om_problem *problem;
    struct om_cover_plan plan;
    struct om_layers layers;
    omino_tiling *covers[MOST_STACKS];
    uint64_t steps[MOST_STACKS]; /* of each stack's last round */
    bool is_done[MOST_STACKS];
    bool is_out_of_work;
};

/* A given work is shared out at once, and the classic methods make a single pass. */
static bool takes_rounds(const struct mosaic *mosaic)
{
    return mosaic->layers.stack_count > 1 && !mosaic->plan.request.work &&
           mosaic->plan.request.method == OMINO_METHOD_BEST;
}

/* Half of a given work is shared equally, since even a few cells cost a pass over the grid. Without
 * one, the second round goes on until it stalls. */
static struct om_cover_request request_for(const struct mosaic *mosaic, int index, int64_t cells,
                                           int round)
{
    struct om_cover_request request = mosaic->plan.request;
    const omino_grid *target = mosaic->problem->target;
    int stacks = mosaic->layers.stack_count;
    if (request.work && stacks > 1) {
        double share = ((double)cells / (double)om_grid_count(target) + 1.0 / stacks) / 2;
        request.work = OM_MAX((uint64_t)((double)request.work * share), 1);
    }
    if (!takes_rounds(mosaic))
        return request;
    request.outlasts_stalls = round > 1;
    uint64_t first_work = FIRST_STEPS_PER_CELL * cells + target->width * target->height / 4;
    request.work = round == 0 ? first_work : round == 1 ? 0 : WORK_GROWTH * mosaic->steps[index];
    return request;
}

static void take_cover(struct mosaic *mosaic, const struct om_problem *stack, int index,
                       omino_tiling *cover)
{
    omino_tiling **kept = &mosaic->covers[index];
    omino_summary proved = *kept && (*kept)->summary.lower_bound > cover->summary.lower_bound
                               ? (*kept)->summary
                               : cover->summary;
    om_keep_better(stack, kept, cover);
    omino_summary *summary = &(*kept)->summary;
    summary->lower_bound = proved.lower_bound;
    memcpy(summary->bound_reason, proved.bound_reason, sizeof summary->bound_reason);
    om_summary_derive(summary);
}

static omino_status solve_stack(struct mosaic *mosaic, int index, int round, omino_error *error)
{
    omino_grid *target;
    OM_TRY(om_layers_stack(&mosaic->layers, index, &target, error));
    struct om_problem stack = {target, mosaic->problem->pieces};
    struct om_cover_plan plan = mosaic->plan;
    plan.request = request_for(mosaic, index, om_grid_count(target), round);
    omino_tiling *cover;
    omino_status status = om_plan_cover(&stack, &plan, &cover, error);
    if (status == OMINO_OK) {
        take_cover(mosaic, &stack, index, cover);
        const struct om_cover_request *asked = &mosaic->plan.request;
        bool is_cut_short = plan.request.work && plan.steps >= plan.request.work;
        bool is_open = !mosaic->covers[index]->summary.optimal;
        bool has_stalled = is_open && asked->outlasts_stalls && !plan.request.outlasts_stalls;
        mosaic->is_out_of_work |= asked->work && is_cut_short &&
                                  mosaic->covers[index]->summary.stopped != OMINO_STOP_OPTIMAL;
        mosaic->is_done[index] =
            !takes_rounds(mosaic) || !(has_stalled || (is_cut_short && (is_open || !round)));
        mosaic->steps[index] = OM_MAX(plan.steps, 1);
    }
    omino_grid_free(target);
    return status;
}

/* The small stacks go first. None waits for a cover behind the largest, so that skips round 0. */
static omino_status solve_stacks(struct mosaic *mosaic, omino_error *error)
{
    for (int round = 0, open = 1; open; round++) {
        open = 0;
        for (int index = mosaic->layers.stack_count; index-- > 0;) {
            if (mosaic->is_done[index] || (round && om_run_poll(mosaic->plan.run)))
                continue;
            OM_TRY(solve_stack(mosaic, index, round + !index, error));
            open += !mosaic->is_done[index];
        }
    }
    return OMINO_OK;
}

omino_status om_plan_stacks(const struct om_problem *problem, struct om_cover_plan plan,
                            omino_tiling **out, omino_error *error)
{
    assert(!(om_problem_features(problem) & ~OM_PRICES));
    struct mosaic mosaic = {problem, plan};
    if (!om_layers_find(&mosaic.layers, problem->target, problem->pieces))
        return om_no_memory(error);
    omino_status status = solve_stacks(&mosaic, error);
    *out =
        status == OMINO_OK ? om_layers_join(&mosaic.layers, problem->pieces, mosaic.covers) : NULL;
    if (*out) {
        omino_summary *summary = &(*out)->summary;
        struct om_area_range area = {summary->target_cells - summary->errors,
                                     summary->target_cells};
        summary->price_bound = om_bound_price(problem->pieces, NULL, area).price;
        int64_t of_stacks = 0; /* with the fewest errors in all, each stack has its own fewest */
        for (int index = 0; summary->optimal && index < mosaic.layers.stack_count; index++)
            of_stacks += mosaic.covers[index]->summary.price_bound;
        summary->price_bound = OM_MAX(summary->price_bound, of_stacks);
        bool is_price_open =
            om_has_stated_prices(problem->pieces) && summary->price_bound < summary->price;
        summary->stopped =
            om_why_stopped(plan.run, summary->optimal && !is_price_open, mosaic.is_out_of_work);
    }
    for (int index = 0; index < mosaic.layers.stack_count; index++)
        omino_tiling_free(mosaic.covers[index]);
    free(mosaic.layers.of_cell);
    return *out || status != OMINO_OK ? status : om_no_memory(error);
}
