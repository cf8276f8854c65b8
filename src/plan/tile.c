/* omino_tile() states the problem, and the planner does the rest. */
#include "omino/tile.h"

#include "base/bits.h"
#include "base/options.h"
#include "plan/cover.h"
#include "tile/catalog.h"

#include <math.h>

enum { SECONDS_PER_MILLION_CELLS = 10 };

static omino_status start_run(struct om_run *run, const omino_run *given, const omino_grid *target,
                              omino_error *error)
{
    double millions = 1e-6 * target->width * target->height;
    OM_TRY(om_run_start(run, given, SECONDS_PER_MILLION_CELLS * OM_MAX(millions, 1), error));
    if (run->given.work && !(run->given.seconds > 0)) /* or the clock could change the result */
        run->time_limit = INFINITY;
    return OMINO_OK;
}

static omino_status check_options(const omino_tile_options *options, omino_error *error)
{
    if (options->method < OMINO_METHOD_BEST || options->method > OMINO_METHOD_CLASSIC)
        return om_bad_input(error, "there is no method %d", (int)options->method);
    int cells = options->pieces ? om_cells_of_all_shapes(options->pieces) : 0;
    if (cells >= OM_MAX_OPTIONS)
        return om_bad_input(error,
                            "the pieces have %d cells in all their orientations; the limit is %d",
                            cells, OM_MAX_OPTIONS - 1);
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

static omino_status solve(const omino_grid *target, const omino_tile_options *options,
                          struct om_run *run, omino_tiling **out, omino_error *error)
{
    struct om_problem problem = {target, options->pieces, options->overhang};
    bool has_own_limit = run->given.seconds > 0 || run->given.work;
    struct om_cover_plan plan = {
        options->method, {options->exact, run->given.work, has_own_limit}, run};
    return target->colors ? om_plan_mosaic(&problem, plan, out, error)
                          : om_plan_cover(&problem, &plan, out, error);
}

omino_status omino_tile(const omino_grid *target, const omino_tile_options *options,
                        const omino_run *run, omino_tiling **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(target, error);
    omino_tile_options settings = OMINO_TILE_DEFAULTS;
    struct om_run live;
    OM_TRY(om_take_options(&settings, sizeof settings, options, error));
    OM_TRY(check_options(&settings, error));
    OM_TRY(start_run(&live, run, target, error));
    omino_pieces *tetrominoes = NULL;
    if (!settings.pieces)
        settings.pieces = tetrominoes = om_pieces_tetrominoes();
    omino_status status =
        settings.pieces ? solve(target, &settings, &live, out, error) : om_no_memory(error);
    omino_pieces_free(tetrominoes);
    OM_TRY(status);
    (*out)->summary.seconds = om_run_seconds(&live);
    return settings.exact ? judge_exact(&(*out)->summary, error) : OMINO_OK;
}
