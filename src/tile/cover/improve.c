/* Closes the gap between the incumbent and its bound, from both sides.
 *
 * Rounds of growing length. Each searches from every error of the groups that are above their
 * bound, and gives a share of that work to the exact solver and to the duals. */
#include "tile/cover/improve.h"

#include "tile/cover/fill.h"
#include "tile/tally.h"
#include "tile/tools.h"

enum {
    BLOCK_SIDE = 256,
    FIRST_BUDGET = 30,
    MOST_BUDGET = 1 << 16,
    FIRST_ITERATIONS = 40,
    MOST_ITERATIONS = 4000,
};

struct rounds {
    struct om_bounds *bounds;
    struct om_search_rules rules;
    int64_t errors;
    int iterations;
    uint64_t search_steps, next_duals;
};

static void search_block(void *context, struct om_block *block)
{
    const struct om_search_rules *rules = context;
    struct om_tile_board *board = block->board;
    struct om_tools *tools = om_tools_of(board, block->worker);
    OM_FOR_EACH_CELL (cell, board, block->area) {
        if (!om_is_open_error(board, cell))
            continue;
        if (!tools || om_block_must_stop(block))
            return;
        om_augment(tools->search, block, cell, rules);
    }
    om_run_advance(board->run, 1);
}

/* True while there is a gap, and time to close it. */
static bool recount(struct rounds *rounds)
{
    struct om_bounds *bounds = rounds->bounds;
    struct om_groups *groups = &bounds->groups;
    om_bounds_raise(bounds, 0);
    om_groups_recount(groups, bounds->board);
    bounds->board->steps += 1 + bounds->board->cell_count / OM_CELLS_PER_STEP;
    rounds->errors = 0;
    for (int index = 0; index < groups->count; index++)
        rounds->errors += groups->groups[index].errors;
    assert(rounds->errors >= bounds->errors || bounds->board->out_of_memory);
    return rounds->errors > bounds->errors && !om_tile_board_must_stop(bounds->board);
}

/* The last copies of a piece are of use only if the block that needs them gets them. */
static uint64_t search_errors(struct rounds *rounds, int round)
{
    struct om_tile_board *board = rounds->bounds->board;
    uint64_t before = board->steps;
    struct om_cut cut =
        board->stock && round % 2 ? om_whole_cut(board) : om_shifted_cut(board, BLOCK_SIDE);
    om_run_stage(board->run, "improving", om_block_count(board, cut));
    om_for_each_block(board, cut, search_block, &rounds->rules);
    int budget = rounds->rules.budget;
    rounds->rules.budget = OM_MIN(budget + budget / 2, MOST_BUDGET);
    rounds->search_steps += board->steps - before;
    return board->steps - before;
}

static bool raise_duals(struct rounds *rounds)
{
    struct om_tile_board *board = rounds->bounds->board;
    if (rounds->search_steps < rounds->next_duals || rounds->iterations > MOST_ITERATIONS)
        return true;
    uint64_t before = board->steps;
    om_bounds_add_duals(rounds->bounds, rounds->iterations);
    rounds->iterations *= 3;
    rounds->next_duals = rounds->search_steps + 16 * (board->steps - before);
    return recount(rounds);
}

/* A small target is the exact solver's to finish, so there it has most of the work. */
static bool solve_exactly(struct rounds *rounds, int round, uint64_t search_steps)
{
    struct om_bounds *bounds = rounds->bounds;
    struct om_tile_board *board = bounds->board;
    bool is_small = bounds->cells <= OM_FILL_MAX_CELLS;
    uint64_t steps =
        is_small ? OM_MAX(search_steps, (uint64_t)256 << OM_MIN(round / 2, 24)) : search_steps / 4;
    if (!is_small || !board->stock || bounds->groups.count > 1)
        om_fill_groups(board, &bounds->groups, steps);
    if (is_small && round % 2 == 0 && (board->stock || bounds->groups.count > 1) && recount(rounds))
        om_bounds_raise(bounds, om_fill_target(board, bounds->errors, 2 * steps));
    return recount(rounds);
}

void om_improve(struct om_bounds *bounds, struct om_patience patience)
{
    struct om_tile_board *board = bounds->board;
    assert(board->placements == om_all_placements(board));
    struct rounds rounds = {bounds, {FIRST_BUDGET, .trades = true}, .iterations = FIRST_ITERATIONS};
    uint64_t start = board->steps, last_gain = start;
    if (recount(&rounds))
        om_bounds_add_bridges(bounds);
    bool goes_on = recount(&rounds);
    if (goes_on) /* errors that lie far apart need long chains to meet */
        rounds.rules.budget = (int)OM_MIN(
            OM_MAX(3 * bounds->cells / OM_MAX(rounds.errors, 1), FIRST_BUDGET), 10 * FIRST_BUDGET);
    for (int round = 0; goes_on; round++) {
        int64_t gap = rounds.errors - bounds->errors;
        uint64_t search_steps = search_errors(&rounds, round);
        goes_on = recount(&rounds) && (!round || raise_duals(&rounds)) &&
                  solve_exactly(&rounds, round, search_steps);
        if (rounds.errors - bounds->errors < gap)
            last_gain = board->steps;
        uint64_t least = bounds->errors ? patience.otherwise : patience.while_perfect_possible;
        goes_on &= board->steps - last_gain < OM_MAX(least, last_gain - start);
    }
}
