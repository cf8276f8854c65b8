/* omino_tile() states the problem, and the planner does the rest. */
#include "omino/tile.h"

#include "base/bits.h"
#include "base/options.h"
#include "plan/cover.h"
#include "plan/statement.h"
#include "tile/mix/mix.h"

enum { MIXING_STEPS_PER_SECOND = 3000000 };

static const double most_overrun = 0.5; /* seconds */

static omino_status check_features(const struct om_problem *problem, omino_method method,
                                   omino_error *error)
{
    unsigned features = om_problem_features(problem);
    if (problem->target->colors && features & ~OM_PRICES)
        return om_bad_input(error, "a mosaic cannot have %s",
                            features & OM_LAID_PIECES    ? "pieces that already lie"
                            : features & OM_LEAST_COUNTS ? "least counts"
                                                         : "pieces that join at corners");
    if (features & OM_CORNER_JOINS && method > OMINO_METHOD_GREEDY)
        return om_bad_input(error, "this `method` cannot take pieces that join at corners");
    return OMINO_OK;
}

static omino_status judge_exact(const omino_summary *summary, omino_error *error)
{
    if (!summary->errors)
        return OMINO_OK;
    if (summary->lower_bound)
        return om_fail(error, OMINO_IMPOSSIBLE, "there is no perfect tiling%s%s",
                       *summary->bound_reason ? ": " : "", summary->bound_reason);
    if (summary->stopped == OMINO_STOP_INTERRUPT)
        return om_fail(error, OMINO_CANCELLED, "interrupted before a perfect tiling was found");
    return om_fail(error, OMINO_LIMIT, "no perfect tiling was found, and none was ruled out");
}

/* A cover that is short of the least counts is no answer. */
static omino_status refuse_short_cover(const struct om_cover_plan *plan, omino_tiling **out,
                                       omino_error *error)
{
    omino_summary summary = (*out)->summary;
    omino_tiling_free(*out);
    *out = NULL;
    if (plan->is_impossible || (plan->request.exact && summary.lower_bound))
        return om_fail(error, OMINO_IMPOSSIBLE, "no %stiling keeps the least counts: %s",
                       plan->is_impossible ? "" : "perfect ", summary.bound_reason);
    return om_fail(error, summary.stopped == OMINO_STOP_INTERRUPT ? OMINO_CANCELLED : OMINO_LIMIT,
                   "no tiling that keeps the least counts was found, and none was ruled out");
}

/* Gives the seconds that mixing is sure of. Errors come first, so those follow the default limit,
 * and come out of the caller's own only where they would overrun it by much. */
static double keep_time_to_mix(const struct om_problem *problem, struct om_run *run)
{
    if (!(run->given.seconds > 0))
        return run->time_limit;
    double steps = (double)om_mix_steps(om_grid_count(problem->target));
    double seconds = OM_MIN(steps / MIXING_STEPS_PER_SECOND, run->given.seconds / 3);
    run->time_limit -= OM_MAX(seconds - most_overrun, 0);
    return seconds;
}

static omino_status mix(const struct om_problem *problem, struct om_run *run, double seconds,
                        omino_tiling **out, omino_error *error)
{
    run->time_limit = OM_MAX(run->given.seconds - seconds, 0);
    om_run_extend(run, seconds);
    if (!om_mix(problem, *out, run)) {
        omino_tiling_free(*out);
        *out = NULL;
        return om_no_memory(error);
    }
    if (om_run_aborted(run))
        (*out)->summary.stopped = om_why_stopped(run, false, false);
    return OMINO_OK;
}

static omino_status solve(const struct om_problem *problem, const omino_tile_options *options,
                          struct om_run *run, omino_tiling **out, omino_error *error)
{
    OM_TRY(check_features(problem, options->method, error));
    bool has_own_limit = run->given.seconds > 0 || run->given.work;
    struct om_cover_plan plan = {{options->exact, run->given.work, has_own_limit, options->method},
                                 run};
    bool mixes = plan.request.ignores_price = options->flags & OMINO_TILE_MIX;
    double seconds_to_mix = mixes ? keep_time_to_mix(problem, run) : 0;
    OM_TRY(problem->target->colors ? om_plan_stacks(problem, plan, out, error)
                                   : om_plan_cover(problem, &plan, out, error));
    if (plan.is_short)
        return refuse_short_cover(&plan, out, error);
    if (mixes && !(options->exact && (*out)->summary.errors))
        OM_TRY(mix(problem, run, seconds_to_mix, out, error));
    (*out)->summary.seconds = om_run_seconds(run);
    return options->exact ? judge_exact(&(*out)->summary, error) : OMINO_OK;
}

omino_status omino_tile(const omino_grid *target, const omino_tile_options *options,
                        const omino_run *run, omino_tiling **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(target, error);
    omino_tile_options settings = OMINO_TILE_DEFAULTS;
    struct om_run live;
    OM_TRY(om_take_options(&settings, sizeof settings, options, error));
    if (settings.method < OMINO_METHOD_BEST || settings.method > OMINO_METHOD_CLASSIC)
        return om_bad_input(error, "there is no method %d", (int)settings.method);
    if (settings.flags & ~(uint64_t)OMINO_TILE_MIX)
        return om_bad_input(error, "this library does not know all of the tiling's flags");
    OM_TRY(om_check_piece_cells(settings.pieces, error));
    OM_TRY(om_start_cover_run(&live, run, (double)target->width * target->height, error));
    struct om_statement statement = {OM_TO_COVER, settings.overhang && !target->colors};
    omino_status status =
        om_state_problem(&statement, target, settings.pieces, settings.start, error);
    if (status == OMINO_OK)
        status = solve(&statement.problem, &settings, &live, out, error);
    om_statement_release(&statement);
    return status;
}
