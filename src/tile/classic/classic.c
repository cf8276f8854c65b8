#include "tile/classic/classic_parts.h"

#include <string.h>

enum {
    SMALL_TARGET = 400,          /* cells */
    PATIENCE = 20 * 1000 * 1000, /* steps without a better layout */
    SELECTOR_PATIENCE = 2 * 1000 * 1000
};

/* Up to this density a planted target falls into parts that are small themselves. */
static const double sparse = 0.4;

static bool suits_backtracking(const omino_grid *target)
{
    int64_t cells = om_grid_count(target);
    return cells <= SMALL_TARGET || (double)cells <= sparse * target->width * target->height;
}

/* The greedy cover comes first, so that a limit never leaves only the start of a layout. */
static omino_tiling *select_method(struct om_scan_board *board, bool overhang,
                                   struct om_steps *steps)
{
    omino_tiling *greedy = om_tile_greedy(board, overhang, steps);
    if (!greedy || !greedy->summary.errors || !suits_backtracking(board->target))
        return greedy;
    omino_tiling *searched = om_tile_backtrack(board, SELECTOR_PATIENCE, steps);
    int64_t lower_bound = searched ? searched->summary.lower_bound : 0;
    omino_tiling *better = om_keep_better_tiling(greedy, searched);
    if (better)
        better->summary.lower_bound = lower_bound;
    return better;
}

static omino_tiling *run_method(struct om_scan_board *board, const omino_tile_options *options,
                                struct om_steps *steps)
{
    bool overhang = options->overhang && !options->exact;
    bool has_own_limit = steps->run->given.work || steps->run->given.seconds > 0;
    switch (options->method) {
    case OMINO_METHOD_GREEDY:
        return om_tile_greedy(board, overhang, steps);
    case OMINO_METHOD_BACKTRACK:
        return om_tile_backtrack(board, has_own_limit ? UINT64_MAX : PATIENCE, steps);
    default:
        return select_method(board, overhang, steps);
    }
}

omino_tiling *om_tile_classic(const omino_grid *target, const omino_tile_options *options,
                              struct om_run *run)
{
    struct om_pool pool = {0};
    struct om_scan_board board;
    struct om_steps steps = {run, .stopped = OMINO_STOP_STALLED};
    omino_tiling *tiling = om_scan_board_init(&board, target, options->pieces, &pool)
                               ? run_method(&board, options, &steps)
                               : NULL;
    om_pool_release(&pool);
    if (!tiling)
        return NULL;
    if (tiling->summary.lower_bound)
        strcpy(tiling->summary.bound_reason, "backtracking proved it");
    om_summary_derive(&tiling->summary);
    tiling->summary.stopped = tiling->summary.optimal ? OMINO_STOP_OPTIMAL : steps.stopped;
    tiling->summary.seconds = om_run_seconds(run);
    return tiling;
}
