#include "omino/tile.h"

#include "base/bits.h"
#include "base/options.h"
#include "shape/tiling.h"
#include "tile/best.h"
#include "tile/catalog.h"
#include "tile/classic/classic.h"
#include "tile/mosaic.h"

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
    int cells = 0;
    for (int shape = 0; options->pieces && shape < options->pieces->shape_count; shape++)
        cells += options->pieces->shapes[shape].cell_count;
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

static omino_status run_method(const omino_grid *target, const omino_tile_options *options,
                               struct om_run *run, omino_tiling **out, omino_error *error)
{
    om_tile_fn *tile = options->method == OMINO_METHOD_BEST ? om_tile_best : om_tile_classic;
    if (target->colors)
        return om_tile_mosaic(target, options, tile, run, out, error);
    *out = tile(target, options, run);
    return *out ? OMINO_OK : om_no_memory(error);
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
        settings.pieces ? run_method(target, &settings, &live, out, error) : om_no_memory(error);
    omino_pieces_free(tetrominoes);
    OM_TRY(status);
    (*out)->summary.seconds = om_run_seconds(&live);
    return settings.exact ? judge_exact(&(*out)->summary, error) : OMINO_OK;
}
