/* The method for targets of any size: it builds a cover and improves it by local search.
 *
 * An attempt first tiles the parts that can be tiled perfectly, since there pruning is sound and
 * does most of the work. It then undoes the pruning, covers the rest, comes within the stock, and
 * improves. While a perfect tiling is possible, a new and more patient attempt follows each stall.
 * Between attempts, the turns go on improving the best cover, whichever method found it. */
#include "problem/inquiry.h"
#include "problem/score.h"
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
enum { FIRST_PATIENCE = 10000, FIRST_PATIENCE_PER_CELL = 80, PATIENCE_GROWTH = 4 };
enum {
    PEEL_BUDGET = 3000,
    MERGE_STEPS_PER_CELL = 32,
    SHORT_TRIAL = 200000,
    STOCK_SHARES_OF_A_TRIAL = 32
};

/* A step of the augmenting search takes so many times as long as one of the other methods.
 * Its chains are longest where rigid pieces have much room. */
enum { DEARNESS = 4, DEARNESS_ON_FLOORS = 16 };

/* On all cells together. With more, finishing a cover after the time is up would take too long. */
enum { MOST_OPTIONS_TO_WRAP_UP = 1 << 26 };

/* So many go by before it tries a puzzle that it is unlikely to solve. */
enum { ROUNDS_FOR_THE_PIECE_BEAM = 4 };

struct solver {
    struct om_inquiry *inquiry;
    struct om_pool pool;
    struct om_catalog catalog;
    struct om_tile_board board;
    struct om_bounds bounds;
    struct om_improver improver;
    int64_t *stock;        /* NULL if it cannot run out */
    uint64_t patience;     /* of the last attempt; 0 before the first */
    struct om_score known; /* of the best cover that has lain on the board */
    bool has_stalled;      /* on the cover that lies there now */
};

static bool set_up(struct solver *solver, struct om_inquiry *inquiry)
{
    const omino_pieces *pieces = inquiry->problem->pieces;
    struct om_facts *facts = om_facts_of(inquiry);
    struct om_pool *pool = &solver->pool;
    solver->inquiry = inquiry;
    solver->known.errors = INT64_MAX;
    solver->improver.bounds = &solver->bounds;
    if (!facts || !om_catalog_build(&solver->catalog, pieces, pool) ||
        !om_tile_board_build(&solver->board, inquiry->problem, &solver->catalog, inquiry->run,
                             pool))
        return false;
    solver->board.work = inquiry->request.work;
    if (facts->can_run_out && !OM_POOL_NEW(pool, solver->stock, pieces->piece_count))
        return false;
    return om_bounds_build(&solver->bounds, &solver->board, facts, pool);
}

static void release(void *state)
{
    struct solver *solver = state;
    om_tools_release(&solver->board);
    om_tile_board_drop_options(&solver->board);
    om_pool_release(&solver->pool);
    free(solver);
}

/* Gives the board all its options, and the bounds their groups. False if the run ends first. */
static bool open_up(struct solver *solver)
{
    struct om_tile_board *board = &solver->board;
    struct om_bounds *bounds = &solver->bounds;
    if (board->placements != om_all_placements(board) && !board->out_of_memory)
        om_find_all_options(board);
    if (board->placements != om_all_placements(board) || board->out_of_memory)
        return false;
    if ((!bounds->groups.count && !om_bounds_add_groups(bounds)) || !om_bounds_add_flaws(bounds))
        board->out_of_memory = true;
    return !board->out_of_memory;
}

static void use_fewer_pieces(struct solver *solver)
{
    struct om_tile_board *board = &solver->board;
    struct om_bounds *bounds = &solver->bounds;
    if (solver->catalog.smallest >= solver->catalog.largest || om_tile_board_must_stop(board))
        return;
    om_merge_pieces(board, OM_STALL + MERGE_STEPS_PER_CELL * (uint64_t)bounds->facts->cells);
    if (bounds->facts->cells <= OM_FILL_MAX_CELLS && !om_tile_board_must_stop(board))
        om_bounds_raise(bounds, om_fill_target(board, bounds->errors, OM_STALL / 16));
}

/* Pieces overhang only once the pruning is undone. */
static bool has_errors(const struct om_tile_board *board)
{
    return om_tile_board_has_bare_cell(board) ||
           (board->placements != OM_PRUNED && om_tile_board_tally(board).errors);
}

static void improve(struct solver *solver, uint64_t steps)
{
    struct om_tile_board *board = &solver->board;
    bool exact = solver->inquiry->request.exact;
    int64_t spare = solver->inquiry->request.spare;
    solver->has_stalled = true;
    if (has_errors(board) && !om_tile_board_must_stop(board) && open_up(solver) &&
        solver->bounds.groups.count && !(exact && solver->bounds.errors > spare)) {
        uint64_t stall =
            solver->inquiry->request.outlasts_stalls ? OM_MAX(steps, OM_STALL) : OM_STALL;
        struct om_patience patience = {solver->patience ? solver->patience : steps,
                                       exact && !spare ? 0 : stall};
        solver->has_stalled = om_improve(&solver->improver, patience, steps);
    }
    if (solver->has_stalled)
        use_fewer_pieces(solver);
}

static uint64_t first_patience(const struct om_facts *facts)
{
    return FIRST_PATIENCE + FIRST_PATIENCE_PER_CELL * (uint64_t)facts->cells;
}

/* Covers the board anew, whatever the counts. `patience` is the number of steps that it may spend
 * in vain. True if the first pass left no error. */
static bool cover_anew(struct solver *solver, uint64_t patience, bool is_hasty)
{
    struct om_tile_board *board = &solver->board;
    struct om_bounds *bounds = &solver->bounds;
    if (solver->known.errors != INT64_MAX)
        om_tile_board_clear(board);
    if (solver->stock)
        om_stock_relax(board, bounds->facts, solver->stock);
    /* Long repairs are not worth it when other errors will remain anyway. */
    om_cover_perfectly(board, &bounds->facts->parts, bounds->errors ? patience / 8 : patience,
                       is_hasty);
    bool is_perfect = !om_tile_board_has_bare_cell(board); /* as nothing overhangs yet */
    if (!is_perfect && !bounds->facts->is_plain)
        om_cover_nearly_perfectly(board, &bounds->facts->parts, patience / 8);
    if (!is_perfect && om_tile_board_steps_left(board) && open_up(solver))
        om_peel(board, board->target,
                &(struct om_peel_rules){.search = {PEEL_BUDGET, .trades = true}});
    return is_perfect;
}

static void finish_cover(struct solver *solver, uint64_t patience, bool is_perfect)
{
    struct om_tile_board *board = &solver->board;
    if (solver->stock && !board->out_of_memory)
        om_stock_enforce(board, solver->bounds.facts, solver->stock,
                         is_perfect ? patience : patience / 8);
    if (om_tile_board_gives_up(board))
        om_tile_board_adopt(board, solver->inquiry->best);
    if (!is_perfect)
        om_merge_pieces(board, 0);
}

/* Probes take long, and only rigid pieces need them. So with those a hasty attempt goes first: it
 * is often enough, and else it leaves a fair cover to fall back on. True for that one. */
static bool attempt(struct solver *solver)
{
    const struct om_facts *facts = solver->bounds.facts;
    bool is_hasty = !facts->is_flexible && !solver->patience && !solver->bounds.errors;
    solver->board.probes = !facts->is_flexible && solver->patience;
    solver->patience = solver->patience
                           ? OM_MIN(PATIENCE_GROWTH * solver->patience, UINT64_MAX >> 8)
                           : first_patience(facts);
    solver->improver = (struct om_improver){&solver->bounds};
    bool is_perfect = cover_anew(
        solver, is_hasty ? SHORT_TRIAL + (uint64_t)facts->cells : solver->patience, is_hasty);
    finish_cover(solver, solver->patience, is_perfect);
    return is_hasty;
}

static bool beats_incumbent(const struct solver *solver)
{
    return om_tile_board_tally(&solver->board).errors < solver->inquiry->best->summary.errors;
}

/* An attempt that is given up unless so many steps cover the board. True if it beats the incumbent.
 * How far a failed one got depends on the threads, so it leaves no trace. */
static bool try_briefly(struct solver *solver, uint64_t steps)
{
    struct om_tile_board *board = &solver->board;
    uint64_t work = board->work, streams = board->streams;
    board->work = board->steps + OM_MIN(steps, om_tile_board_steps_left(board));
    board->is_on_trial = true;
    bool is_perfect = cover_anew(solver, steps, false), is_whole = om_tile_board_steps_left(board);
    board->steps = OM_MIN(board->steps, board->work);
    board->streams = is_whole ? board->streams : streams + 1;
    board->is_on_trial = false;
    board->work = work;
    if (!is_whole || !beats_incumbent(solver))
        return false;
    finish_cover(solver, STOCK_SHARES_OF_A_TRIAL * steps, is_perfect);
    return om_tile_board_steps_left(board) && beats_incumbent(solver);
}

static bool has_news(const struct solver *solver)
{
    const struct om_inquiry *inquiry = solver->inquiry;
    return inquiry->best &&
           om_is_better(om_score_of(inquiry->problem, inquiry->best), solver->known);
}

static void take_up_incumbent(struct solver *solver)
{
    struct om_tile_board *board = &solver->board;
    om_tile_board_clear(board);
    board->stock = NULL;
    om_tile_board_adopt(board, solver->inquiry->best);
    OM_FOR_EACH_CELL (cell, board, om_whole_board(board))
        board->cells[cell].flags |= board->cells[cell].flags & OM_TARGET ? OM_DUE : 0;
    if (solver->stock)
        om_stock_enforce(board, solver->bounds.facts, solver->stock, 0);
    if (has_news(solver) || solver->has_stalled)
        solver->improver.steps = solver->improver.steps_at_gain = 0;
    open_up(solver);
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

/* An attempt may be a poor way to lay rigid pieces on a plain target, or scarce ones among them. */
static bool starts_from_incumbent(const struct om_inquiry *inquiry)
{
    const struct om_facts *facts = &inquiry->facts;
    bool has_scarce = facts->can_run_out && facts->has_plentiful;
    return !facts->is_flexible && (facts->is_plain || has_scarce || inquiry->request.is_a_sideline);
}

/* But many such pieces are easy, which shows at once. And a ragged edge may force a perfect tiling,
 * which pruning finds. Gives 0 for no trial. */
static uint64_t steps_for_trial(const struct solver *solver, const struct om_turn *turn)
{
    const struct om_facts *facts = solver->bounds.facts;
    const omino_grid *target = facts->problem->target;
    if (!starts_from_incumbent(solver->inquiry) || solver->patience ||
        solver->inquiry->best->summary.errors == solver->bounds.errors)
        return 0;
    if (!turn->round)
        return OM_MAX(turn->steps / DEARNESS, OM_MIN(turn->steps, SHORT_TRIAL));
    bool may_be_forced =
        !solver->bounds.errors && facts->cells < (int64_t)target->width * target->height;
    return may_be_forced ? OM_MIN(turn->steps / 2, SHORT_TRIAL + turn->steps / DEARNESS_ON_FLOORS)
                         : 0;
}

/* An attempt is long, and brings nothing if the work cuts it short. So under a budget it waits a
 * round, unless it may end the run. */
static bool is_time_for_attempt(const struct solver *solver, const struct om_turn *turn)
{
    const struct om_inquiry *inquiry = solver->inquiry;
    if (solver->patience)
        return solver->has_stalled && !solver->bounds.errors && !has_news(solver) &&
               inquiry->best->summary.errors &&
               (solver->patience < OM_STALL / 2 || inquiry->request.exact ||
                inquiry->request.outlasts_stalls);
    if (starts_from_incumbent(inquiry))
        return solver->has_stalled && !has_news(solver) &&
               inquiry->best->summary.errors > inquiry->proof.errors;
    return !inquiry->request.work || turn->round || !inquiry->proof.errors ||
           inquiry->best->summary.errors == inquiry->proof.errors;
}

static bool offer(struct solver *solver)
{
    omino_tiling *cover = om_tile_board_to_tiling(&solver->board);
    if (cover && om_is_better(om_score_of(solver->inquiry->problem, cover), solver->known))
        solver->known = om_score_of(solver->inquiry->problem, cover);
    return om_offer(solver->inquiry, cover);
}

/* False if the work ran out before the board had a whole cover. */
static bool search(struct solver *solver, const struct om_turn *turn)
{
    struct om_tile_board *board = &solver->board;
    assert(board->options); /* they are dropped only with a cover that ends the inquiry */
    if (is_time_for_attempt(solver, turn)) {
        if (attempt(solver) && !solver->bounds.errors && om_tile_board_tally(board).errors &&
            !om_tile_board_must_stop(board)) {
            if (!offer(solver))
                board->out_of_memory = true;
            board->has_fallback = true;
            attempt(solver);
        }
        if (!om_tile_board_steps_left(board))
            return false;
    } else if (steps_for_trial(solver, turn)) {
        if (!try_briefly(solver, steps_for_trial(solver, turn)))
            take_up_incumbent(solver);
    } else if (has_news(solver) ||
               (solver->has_stalled && om_tile_board_tally(board).errors > solver->known.errors)) {
        take_up_incumbent(solver);
    }
    const struct om_facts *facts = solver->bounds.facts;
    bool is_floor = facts->is_plain && !facts->is_flexible;
    improve(solver, turn->steps / (is_floor ? DEARNESS_ON_FLOORS : DEARNESS));
    return true;
}

static enum om_turn_result take_turn(struct om_inquiry *inquiry, struct om_turn *turn)
{
    if (om_leaves_it_to_piece_beam(inquiry) && turn->round < ROUNDS_FOR_THE_PIECE_BEAM)
        return OM_WANTS_ANOTHER_TURN;
    if (!turn->state &&
        !((turn->state = om_allocate(1, sizeof(struct solver))) && set_up(turn->state, inquiry)))
        return OM_LACKS_MEMORY;
    struct solver *solver = turn->state;
    struct om_tile_board *board = &solver->board;
    board->steps = inquiry->steps;
    board->has_fallback = inquiry->best && inquiry->facts.cells * solver->catalog.option_count >
                                               MOST_OPTIONS_TO_WRAP_UP;
    om_bounds_raise(&solver->bounds, inquiry->proof.errors);
    bool has_cover = search(solver, turn);
    inquiry->steps = board->steps;
    if (board->placements == OM_PRUNED && !has_errors(board) && !om_seeks_price(inquiry))
        om_tile_board_drop_options(board); /* before the tiling adds to the peak */
    if (board->out_of_memory || !om_bounds_add_flaws(&solver->bounds) ||
        (has_cover && !offer(solver)))
        return OM_LACKS_MEMORY;
    om_prove(inquiry, solver->bounds.errors);
    if (inquiry->proof.errors && !*inquiry->proof.reason && !inquiry->proof.spare && has_cover)
        seek_reason(solver, inquiry->proof.reason);
    bool is_open = inquiry->best->summary.errors > inquiry->proof.errors;
    struct om_turn next = {turn->round + 1};
    return has_news(solver) ||
                   (is_open && (!solver->has_stalled || inquiry->request.outlasts_stalls ||
                                is_time_for_attempt(solver, &next)))
               ? OM_WANTS_ANOTHER_TURN
               : OM_AWAITS_NEWS;
}

const struct om_cover_method om_by_local_search = {take_turn, release, .saves_pieces = true};
