/* An attempt first tiles the parts that can be tiled perfectly, since there pruning is sound and
 * does most of the work. It then undoes the pruning, covers the rest, comes within the stock, and
 * improves. If it stalls while a perfect tiling is possible, a more patient one starts over. */
#include "tile/best.h"

#include "tile/bound/reason.h"
#include "tile/cover/fill.h"
#include "tile/cover/improve.h"
#include "tile/cover/merge.h"
#include "tile/cover/peel.h"
#include "tile/cover/perfect.h"
#include "tile/cover/stock.h"
#include "tile/prune/windows.h"
#include "tile/tally.h"
#include "tile/tools.h"

/* In steps, of which one core makes some five million a second. */
enum {
    FIRST_PATIENCE = 10000,
    PATIENCE_PER_CELL = 80,
    PATIENCE_GROWTH = 4,
    STALL = 6000000,
    PEEL_BUDGET = 3000,
    MERGE_STEPS_PER_CELL = 32,
};

enum { MOST_PUZZLE_CELLS = 128, PUZZLE_STEPS = 20000 };

struct solver {
    const omino_tile_options *options;
    struct om_pool pool;
    struct om_catalog catalog;
    struct om_tile_board board;
    struct om_bounds bounds;
    int64_t *stock; /* NULL if it cannot run out */
    bool goes_through_stalls;
    omino_tiling *best;
};

static bool set_up(struct solver *solver, const omino_grid *target, struct om_run *run)
{
    const omino_pieces *pieces = solver->options->pieces;
    struct om_pool *pool = &solver->pool;
    if (!om_catalog_build(&solver->catalog, pieces, pool) ||
        !om_tile_board_build(&solver->board, target, &solver->catalog, run, pool))
        return false;
    solver->board.overhang = solver->options->overhang &&
                             om_grid_count(target) < (int64_t)target->width * target->height;
    solver->goes_through_stalls = run->given.seconds > 0 || run->given.work;
    if (om_stock_can_run_out(pieces, target) &&
        !OM_POOL_NEW(pool, solver->stock, pieces->piece_count))
        return false;
    return om_bounds_build(&solver->bounds, &solver->board, pool);
}

static void cover_the_rest(struct solver *solver)
{
    struct om_tile_board *board = &solver->board;
    om_find_all_options(board);
    if (!board->out_of_memory)
        om_peel(board, board->target,
                &(struct om_peel_rules){.search = {PEEL_BUDGET, .trades = true}});
}

static void improve(struct solver *solver, uint64_t patience)
{
    struct om_tile_board *board = &solver->board;
    struct om_bounds *bounds = &solver->bounds;
    if (board->out_of_memory)
        return;
    if ((!bounds->groups.count && !om_bounds_add_groups(bounds)) || !om_bounds_add_flaws(bounds)) {
        board->out_of_memory = true;
        return;
    }
    uint64_t stall = solver->goes_through_stalls ? UINT64_MAX : STALL;
    if (!solver->options->exact || !bounds->errors)
        om_improve(bounds, (struct om_patience){patience, solver->options->exact ? 0 : stall});
}

static void use_fewer_pieces(struct solver *solver)
{
    struct om_tile_board *board = &solver->board;
    struct om_bounds *bounds = &solver->bounds;
    if (solver->catalog.smallest >= solver->catalog.largest || board->out_of_memory)
        return;
    om_merge_pieces(board, STALL + MERGE_STEPS_PER_CELL * (uint64_t)bounds->cells);
    if (bounds->cells <= OM_FILL_MAX_CELLS && !om_tile_board_must_stop(board))
        om_bounds_raise(bounds, om_fill_target(board, bounds->errors, STALL / 16));
}

static void attempt(struct solver *solver, uint64_t patience)
{
    struct om_tile_board *board = &solver->board;
    struct om_bounds *bounds = &solver->bounds;
    if (solver->stock)
        om_stock_relax(board, solver->stock);
    /* Long repairs are not worth it when other errors will remain anyway. */
    om_cover_perfectly(board, &bounds->parts, bounds->errors ? patience / 8 : patience);
    bool is_perfect = om_tile_board_tally(board).errors == 0;
    if (!is_perfect)
        cover_the_rest(solver);
    if (solver->stock && !board->out_of_memory)
        om_stock_enforce(board, solver->stock, is_perfect ? patience : patience / 8);
    if (is_perfect && solver->stock && om_tile_board_tally(board).errors)
        om_find_all_options(board);
    if (board->placements == om_all_placements(board)) {
        om_merge_pieces(board, 0);
        improve(solver, patience);
    }
    use_fewer_pieces(solver);
}

static bool keep_if_better(struct solver *solver)
{
    omino_tiling *tiling =
        solver->board.out_of_memory ? NULL : om_tile_board_to_tiling(&solver->board);
    if (!tiling)
        return false;
    if (solver->best && solver->best->summary.errors <= tiling->summary.errors) {
        omino_tiling_free(tiling);
    } else {
        omino_tiling_free(solver->best);
        solver->best = tiling;
    }
    return true;
}

/* Puzzles are mostly the exact solver's at once. False if it leaves the board bare again. */
static bool solve_at_once(struct solver *solver)
{
    struct om_tile_board *board = &solver->board;
    struct om_bounds *bounds = &solver->bounds;
    if (bounds->cells > MOST_PUZZLE_CELLS)
        return false;
    om_bounds_raise(bounds, om_fill_target(board, bounds->errors, PUZZLE_STEPS));
    if (om_tile_board_tally(board).errors == bounds->errors && board->steps < PUZZLE_STEPS)
        return true;
    om_tile_board_clear(board);
    return false;
}

static bool solve(struct solver *solver)
{
    if (solve_at_once(solver))
        return keep_if_better(solver);
    uint64_t patience = FIRST_PATIENCE + PATIENCE_PER_CELL * (uint64_t)solver->bounds.cells;
    for (;; patience *= PATIENCE_GROWTH) {
        attempt(solver, patience);
        if (!keep_if_better(solver))
            return false;
        bool has_stalled =
            patience >= STALL / 2 && !solver->goes_through_stalls && !solver->options->exact;
        if (solver->bounds.errors || !solver->best->summary.errors || has_stalled ||
            om_tile_board_must_stop(&solver->board))
            return true;
        om_tile_board_clear(&solver->board);
    }
}

static omino_stop stop_of(struct om_tile_board *board, bool optimal)
{
    enum om_abort abort = om_run_aborted(board->run);
    if (abort)
        return abort == OM_CANCELLED ? OMINO_STOP_INTERRUPT : OMINO_STOP_TIME;
    if (optimal)
        return OMINO_STOP_OPTIMAL;
    if (board->was_late)
        return OMINO_STOP_TIME;
    return om_tile_board_steps_left(board) ? OMINO_STOP_STALLED : OMINO_STOP_WORK;
}

omino_tiling *om_tile_best(const omino_grid *target, const omino_tile_options *options,
                           struct om_run *run)
{
    struct solver solver = {options};
    bool solved = set_up(&solver, target, run) && solve(&solver);
    if (solved) {
        omino_summary *summary = &solver.best->summary;
        summary->lower_bound = solver.bounds.errors;
        om_summary_derive(summary);
        summary->stopped = stop_of(&solver.board, summary->optimal);
        if (summary->lower_bound)
            om_explain(&solver.bounds, summary->bound_reason, sizeof summary->bound_reason);
    } else {
        omino_tiling_free(solver.best);
    }
    om_tools_release(&solver.board);
    om_pool_release(&solver.pool);
    return solved ? solver.best : NULL;
}
