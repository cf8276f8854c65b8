/* Closes the gap between the incumbent and its bound, from both sides.
 *
 * Rounds of growing length. Each searches from every error of the groups that are above their
 * bound, and gives a share of that work to the exact solver, the duals and the cuts. Once there are
 * duals, most rounds search only where those leave room for a gain. */
#include "tile/cover/improve.h"

#include "tile/bound/lp.h"
#include "tile/cover/fill.h"
#include "tile/tally.h"
#include "tile/tools.h"

enum {
    BLOCK_SIDE = 256,
    FIRST_BUDGET = 30,
    MOST_BUDGET = 1 << 16,
    FIRST_SWEEPS = 30,
    MOST_SWEEPS = 1000,
    MANY_ERRORS = 1000,
    LEAST_SURPLUS = OM_OUTLOOK_UNIT * 3 / 8,
    ROUNDS_PER_UNGUIDED = 5, /* a surplus may be spread too thin to show */
};

/* What lies on a cell costs its errors less its cells' duals, and all that adds up to the gap. So a
 * chain that gains must lift something with such a surplus. True for one cell of each. */
static bool has_surplus(const struct om_tile_board *board, int cell)
{
    if ((board->cells[cell].flags & (OM_TARGET | OM_LOCKED | OM_FINISHED)) != OM_TARGET)
        return false;
    struct om_footprint piece = om_piece_on(board, cell);
    if (piece.size && om_target_cell_of(board, piece.anchor) != cell)
        return false;
    int surplus = piece.size ? 0 : OM_OUTLOOK_UNIT - board->outlooks[cell];
    for (int k = 0; k < piece.size; k++) {
        int other = piece.anchor + piece.offsets[k];
        surplus +=
            board->cells[other].flags & OM_TARGET ? -board->outlooks[other] : OM_OUTLOOK_UNIT;
    }
    return surplus >= LEAST_SURPLUS;
}

static void search_block(void *context, struct om_block *block)
{
    const struct om_search_rules *rules = context;
    struct om_tile_board *board = block->board;
    struct om_tools *tools = om_tools_of(board, block->worker);
    OM_FOR_EACH_CELL (cell, board, block->area) {
        if (!(rules->is_guided ? has_surplus(board, cell) : om_is_open_error(board, cell)))
            continue;
        if (!tools || om_block_must_stop(block))
            return;
        om_augment(tools->search, block, cell, rules);
    }
    om_run_advance(board->run, 1);
}

/* True while there is a gap, and time to close it. */
static bool recount(struct om_improver *improver)
{
    struct om_bounds *bounds = improver->bounds;
    struct om_groups *groups = &bounds->groups;
    om_bounds_raise(bounds, 0);
    om_groups_recount(groups, bounds->board);
    bounds->board->steps += 1 + bounds->board->cell_count / OM_CELLS_PER_STEP;
    improver->errors = 0;
    for (int index = 0; index < groups->count; index++)
        improver->errors += groups->groups[index].errors;
    assert(improver->errors >= bounds->errors || bounds->board->out_of_memory);
    return improver->errors > bounds->errors && !om_tile_board_must_stop(bounds->board);
}

/* The last copies of a piece are of use only if the block that needs them gets them. */
static uint64_t search_errors(struct om_improver *improver, int round)
{
    struct om_tile_board *board = improver->bounds->board;
    uint64_t before = board->steps;
    struct om_cut cut =
        board->stock && round % 2 ? om_whole_cut(board) : om_shifted_cut(board, BLOCK_SIDE);
    om_run_stage(board->run, "improving", om_block_count(board, cut));
    improver->rules.is_guided =
        board->outlooks && !board->stock && (round + 1) % ROUNDS_PER_UNGUIDED;
    om_for_each_block(board, cut, search_block, &improver->rules);
    int budget = improver->rules.budget;
    improver->rules.budget = OM_MIN(budget + budget / 3, MOST_BUDGET);
    improver->search_steps += board->steps - before;
    return board->steps - before;
}

static bool raise_duals(struct om_improver *improver)
{
    struct om_tile_board *board = improver->bounds->board;
    if (improver->search_steps < improver->next_duals || improver->sweeps > MOST_SWEEPS)
        return true;
    uint64_t before = board->steps;
    om_bounds_add_duals(improver->bounds, improver->sweeps);
    improver->sweeps *= 3;
    improver->next_duals = improver->search_steps + 16 * (board->steps - before);
    return recount(improver);
}

/* Cuts start afresh each time, with half as many steps as the search has had in all. */
static bool add_cuts(struct om_improver *improver)
{
    if (improver->search_steps < improver->next_cuts)
        return true;
    om_bounds_add_cuts(improver->bounds, improver->search_steps / 2);
    improver->next_cuts = 2 * improver->search_steps;
    return recount(improver);
}

/* A small target is the exact solver's to finish, so there it has most of the work. */
static bool solve_exactly(struct om_improver *improver, int round, uint64_t search_steps)
{
    struct om_bounds *bounds = improver->bounds;
    struct om_tile_board *board = bounds->board;
    bool is_small = bounds->facts->cells <= OM_FILL_MAX_CELLS;
    uint64_t steps =
        is_small ? OM_MAX(search_steps, (uint64_t)256 << OM_MIN(round / 2, 24)) : search_steps / 4;
    if (!is_small || !board->stock || bounds->groups.count > 1)
        om_fill_groups(board, &bounds->groups, steps);
    if (is_small && round % 2 == 0 && (board->stock || bounds->groups.count > 1) &&
        recount(improver))
        om_bounds_raise(bounds, om_fill_target(board, bounds->errors, 2 * steps));
    return recount(improver);
}

/* Many errors are sure to outlast a search, so then the bound goes first: a run that is short of
 * time gets most of it. The duals know of no counts. True while there is a gap, and time to close
 * it. */
static bool take_round(struct om_improver *improver, int round)
{
    if (!round && improver->errors > MANY_ERRORS && !improver->bounds->board->stock &&
        !raise_duals(improver))
        return false;
    uint64_t search_steps = search_errors(improver, round);
    return recount(improver) && raise_duals(improver) && add_cuts(improver) &&
           solve_exactly(improver, round, search_steps);
}

static void start(struct om_improver *improver)
{
    struct om_bounds *bounds = improver->bounds;
    if (recount(improver))
        om_bounds_add_bridges(bounds);
    /* Errors that lie far apart need long chains to meet. */
    int64_t budget = 3 * bounds->facts->cells / OM_MAX(improver->errors, 1);
    improver->rules = (struct om_search_rules){
        (int)OM_MIN(OM_MAX(budget, FIRST_BUDGET), 10 * FIRST_BUDGET), .trades = true};
    improver->sweeps = om_duals_reach_far(bounds->board->catalog) ? 3 * FIRST_SWEEPS : FIRST_SWEEPS;
}

bool om_improve(struct om_improver *improver, struct om_patience patience, uint64_t steps)
{
    struct om_bounds *bounds = improver->bounds;
    struct om_tile_board *board = bounds->board;
    assert(board->placements == om_all_placements(board));
    uint64_t last_step = board->steps + steps;
    if (!improver->sweeps)
        start(improver);
    for (bool goes_on = recount(improver); goes_on;) {
        int round = improver->round++;
        int64_t gap = improver->errors - bounds->errors;
        uint64_t before = board->steps;
        goes_on = take_round(improver, round) && board->steps < last_step;
        improver->steps += board->steps - before;
        if (improver->errors - bounds->errors < gap)
            improver->steps_at_gain = improver->steps;
        uint64_t least = bounds->errors ? patience.otherwise : patience.while_perfect_possible;
        if (improver->steps - improver->steps_at_gain >= OM_MAX(least, improver->steps_at_gain))
            return true;
    }
    return improver->errors <= bounds->errors;
}
