/* The method for targets of any size: it builds a cover and improves it by local search.
 *
 * An attempt first tiles the parts that can be tiled perfectly, since there pruning is sound and
 * does most of the work. It then undoes the pruning, covers the rest, comes within the stock, and
 * improves. While a perfect tiling is possible, each turn makes a new and more patient attempt.
 * Once that is ruled out, the turns go on improving the last cover. */
#include "problem/inquiry.h"
#include "tile/cover/fill.h"
#include "tile/cover/improve.h"
#include "tile/cover/merge.h"
#include "tile/cover/peel.h"
#include "tile/cover/perfect.h"
#include "tile/cover/stock.h"
#include "tile/prune/windows.h"
#include "tile/tally.h"
#include "tile/tools.h"

/* In steps. */
enum { STALL = 6000000, PEEL_BUDGET = 3000, MERGE_STEPS_PER_CELL = 32 };

struct solver {
    struct om_inquiry *inquiry;
    struct om_pool pool;
    struct om_catalog catalog;
    struct om_tile_board board;
    struct om_bounds bounds;
    struct om_improver improver;
    int64_t *stock; /* NULL if it cannot run out */
};

static bool set_up(struct solver *solver, struct om_inquiry *inquiry)
{
    const omino_pieces *pieces = inquiry->problem->pieces;
    struct om_facts *facts = om_facts_of(inquiry);
    struct om_pool *pool = &solver->pool;
    solver->inquiry = inquiry;
    if (!facts || !om_catalog_build(&solver->catalog, pieces, pool) ||
        !om_tile_board_build(&solver->board, inquiry->problem, &solver->catalog, inquiry->run,
                             pool))
        return false;
    solver->board.work = inquiry->request.work;
    if (om_stock_can_run_out(facts) && !OM_POOL_NEW(pool, solver->stock, pieces->piece_count))
        return false;
    return om_bounds_build(&solver->bounds, &solver->board, facts, pool);
}

static void release(void *state)
{
    struct solver *solver = state;
    om_tools_release(&solver->board);
    om_pool_release(&solver->pool);
    free(solver);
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
    bool exact = solver->inquiry->request.exact;
    solver->improver = (struct om_improver){bounds};
    if (!exact || !bounds->errors)
        om_improve(&solver->improver, (struct om_patience){patience, exact ? 0 : STALL});
}

static void use_fewer_pieces(struct solver *solver)
{
    struct om_tile_board *board = &solver->board;
    struct om_bounds *bounds = &solver->bounds;
    if (solver->catalog.smallest >= solver->catalog.largest || board->out_of_memory)
        return;
    om_merge_pieces(board, STALL + MERGE_STEPS_PER_CELL * (uint64_t)bounds->facts->cells);
    if (bounds->facts->cells <= OM_FILL_MAX_CELLS && !om_tile_board_must_stop(board))
        om_bounds_raise(bounds, om_fill_target(board, bounds->errors, STALL / 16));
}

static void attempt(struct solver *solver, uint64_t patience)
{
    struct om_tile_board *board = &solver->board;
    struct om_bounds *bounds = &solver->bounds;
    if (solver->stock)
        om_stock_relax(board, bounds->facts, solver->stock);
    /* Long repairs are not worth it when other errors will remain anyway. */
    om_cover_perfectly(board, &bounds->facts->parts, bounds->errors ? patience / 8 : patience);
    bool is_perfect = om_tile_board_tally(board).errors == 0;
    if (!is_perfect)
        cover_the_rest(solver);
    if (solver->stock && !board->out_of_memory)
        om_stock_enforce(board, bounds->facts, solver->stock, is_perfect ? patience : patience / 8);
    if (is_perfect && solver->stock && om_tile_board_tally(board).errors)
        om_find_all_options(board);
    if (board->placements == om_all_placements(board)) {
        om_merge_pieces(board, 0);
        improve(solver, patience);
    }
}

/* A cell that no piece can cover is an error, or lies under a piece that overhangs. So the cover
 * shows where to look for one, on a target that is too large to try every cell. */
static void seek_reason(const struct solver *solver, char *reason)
{
    const struct om_tile_board *board = &solver->board;
    OM_FOR_EACH_CELL (error, board, om_whole_board(board)) {
        struct om_footprint piece = om_piece_on(board, error);
        for (int k = 0; om_is_error(board->cells[error]) && k < OM_MAX(piece.size, 1); k++) {
            int cell = piece.size ? piece.anchor + piece.offsets[k] : error;
            if (board->cells[cell].flags & OM_TARGET &&
                om_argue_from_cell(solver->bounds.facts, om_column_of(board, cell),
                                   om_row_of(board, cell), reason))
                return;
        }
    }
}

static void search(struct solver *solver, const struct om_turn *turn)
{
    if (turn->round && solver->bounds.errors) {
        uint64_t stall = OM_MAX(turn->steps, STALL);
        om_improve(&solver->improver, (struct om_patience){stall, stall});
    } else {
        if (turn->round)
            om_tile_board_clear(&solver->board);
        attempt(solver, turn->steps);
    }
    use_fewer_pieces(solver);
}

static enum om_turn_result take_turn(struct om_inquiry *inquiry, struct om_turn *turn)
{
    if (!turn->state &&
        !((turn->state = om_allocate(1, sizeof(struct solver))) && set_up(turn->state, inquiry)))
        return OM_LACKS_MEMORY;
    struct solver *solver = turn->state;
    struct om_tile_board *board = &solver->board;
    board->steps = inquiry->steps;
    om_bounds_raise(&solver->bounds, inquiry->proof.errors);
    search(solver, turn);
    inquiry->steps = board->steps;
    if (board->out_of_memory || !om_offer(inquiry, om_tile_board_to_tiling(board)))
        return OM_LACKS_MEMORY;
    om_prove(inquiry, solver->bounds.errors);
    if (inquiry->proof.errors && !*inquiry->proof.reason)
        seek_reason(solver, inquiry->proof.reason);
    bool has_stalled =
        solver->bounds.errors || (turn->steps >= STALL / 2 && !inquiry->request.exact);
    bool is_open = inquiry->best->summary.errors > inquiry->proof.errors;
    return is_open && (!has_stalled || inquiry->request.outlasts_stalls) ? OM_WANTS_ANOTHER_TURN
                                                                         : OM_IS_DONE;
}

const struct om_cover_method om_by_local_search = {take_turn, release};
