/* A round has two halves. The first cools the relaxation, which gives a bound and the duals. The
 * second lays strips anew by those, with more passes and a wider beam from round to round.
 */
#include "costs/search.h"

#include "base/bits.h"
#include "costs/exchange.h"
#include "costs/first_cover.h"
#include "costs/menu.h"
#include "costs/soft_passes.h"

#include <string.h>

enum { FIRST_PASSES = 4, MORE_PASSES = 3, FIRST_BEAM = 12, MOST_DOUBLINGS = 7 };
enum { SOFT_PASSES_PER_PASS = 3, IDLE_RENT_SHARE = 10 };

/* Cooling rests once it closes less than this share of the gap. */
enum { GAP_SHARE = 20, RESTS = 2 };

/* A search has stalled when it has had so many steps, and a round has closed the gap by less than
 * `fine` for so many cells. It needs more while cells may still be covered, and far more while a
 * stock keeps the colours far from their bound, as one lucky round may mend that. */
enum { LEAST_STEPS = 1500000, LEAST_STEPS_FOR_CELLS = 6000000, CELLS_PER_FINE = 400 };
enum { STEPS_PER_FAR_CELL = 20000, FAR_FINES = 4 };

/* No area costs less than if the best bargain of its colour filled it. */
static void start_from_bargains(struct om_cost_board *board)
{
    const struct om_cost_problem *problem = board->problem;
    struct bargain {
        int64_t cost, size;
    } bargains[OM_MAX_COLORS] = {{0}};
    for (const struct om_supply *it = problem->supplies;
         it < problem->supplies + problem->supply_count; it++) {
        struct bargain *best = &bargains[it->color],
                       offer = {it->cost, om_piece_size(problem->pieces, it->piece)};
        *best = !best->size || offer.cost * best->size < best->cost * offer.size ? offer : *best;
    }
    for (int cell = 0; cell < board->cells; cell++) {
        struct bargain best = bargains[problem->colors[cell]];
        struct om_area *area = &board->areas[board->area_of[cell]];
        if (area->is_settled || !best.size)
            continue;
        int64_t divisor = best.size * problem->grain;
        board->duals[cell] = (int32_t)(best.cost / best.size);
        area->bound = (area->cells * best.cost + divisor - 1) / divisor * problem->grain;
    }
}

bool om_cost_search_start(struct om_cost_search *search, const struct om_cost_problem *problem,
                          struct om_run *run)
{
    *search = (struct om_cost_search){.score = {INT64_MAX}};
    struct om_cost_board *board = &search->board;
    if (!om_cost_board_build(board, problem, run))
        return false;
    if (problem->colors)
        start_from_bargains(board);
    OM_POOL_NEW(&board->pool, search->best, board->cells);
    om_cooling_build(&search->cooling, board);
    om_strips_build(&search->strips, board);
    return !board->pool.failed;
}

void om_cost_search_release(struct om_cost_search *search)
{
    om_strips_release(&search->strips, &search->board);
    om_pool_release(&search->board.pool);
    *search = (struct om_cost_search){0};
}

/* Without limits the areas' bounds add up, if the bare cells are all in settled ones. */
static void add_up_areas(struct om_cost_search *it)
{
    const struct om_cost_board *board = &it->board;
    struct om_cost_score proved = {0};
    for (const struct om_area *area = board->areas + 1; area < board->areas + board->area_count;
         area++) {
        proved.bare += area->is_settled ? area->score.bare : 0;
        proved.cost += area->is_settled ? area->score.cost : area->bound;
    }
    it->fewest_bare = OM_MAX(it->fewest_bare, proved.bare);
    if (proved.bare == it->score.bare)
        it->bound = OM_MAX(it->bound, proved.cost);
}

/* True if the board's cover is as good as the incumbent, which it then becomes. */
static bool keep_if_best(struct om_cost_search *it)
{
    struct om_cost_score score = om_take_stock(&it->board);
    if (om_costs_less(it->score, score))
        return false;
    it->gains += om_costs_less(score, it->score);
    it->score = score;
    memcpy(it->best, it->board.cover, it->board.cells * sizeof *it->best);
    add_up_areas(it);
    return true;
}

static void go_back_to_best(struct om_cost_search *it)
{
    memcpy(it->board.cover, it->best, it->board.cells * sizeof *it->best);
    om_take_stock(&it->board);
}

void om_cost_search_offer(struct om_cost_search *search, const omino_tiling *tiling)
{
    struct om_cost_board *board = &search->board;
    for (int cell = 0; cell < board->cells; cell++)
        board->cover[cell].supply = OM_NO_SUPPLY;
    om_take_stock(board);
    if (tiling)
        om_lay_tiling(board, tiling);
    om_lay_greedily(board);
    if (!keep_if_best(search))
        go_back_to_best(search);
}

static bool goes_on(const struct om_cost_search *it)
{
    return !om_cost_search_is_done(it) && om_board_goes_on(&it->board);
}

/* A run that ends before the first cooling does should still have a fair cover. */
static bool take_first_pass(struct om_cost_search *it)
{
    om_run_stage(it->board.run, "laying strips anew", 0);
    if (!om_has_limits(&it->board))
        om_write_menu(&it->board, false);
    if (!om_lay_strips(&it->strips, &it->board, FIRST_BEAM / 3, false))
        return false;
    keep_if_best(it);
    return true;
}

static bool raise_bound(struct om_cost_search *it)
{
    if (!goes_on(it) || it->rests-- > 0)
        return true;
    int64_t old_bound = it->bound;
    om_run_stage(it->board.run, "bounding the cost", 0);
    if (!om_cool_down(&it->cooling, &it->board, it->score.bare, &it->bound))
        return false;
    keep_if_best(it);
    bool has_gained = GAP_SHARE * (it->bound - old_bound) >= it->score.cost - it->bound;
    it->rests = has_gained || !it->round || om_has_limits(&it->board) ? 0 : RESTS;
    return true;
}

/* A supply that has copies spare is too dear. */
static void lower_idle_rents(struct om_cost_board *board)
{
    for (int limit = 1; limit < board->problem->limit_count; limit++)
        if (board->spare[limit] > 0)
            board->rents[limit] -= board->rents[limit] / IDLE_RENT_SHARE;
}

/* With a single cell as the only piece, there is nothing else to choose. */
static bool exchange_supplies(struct om_cost_search *it)
{
    const omino_pieces *pieces = it->board.problem->pieces;
    if (!om_exchange_supplies(&it->board))
        return false;
    if (pieces->kind_count == 1 && om_piece_size(pieces, 0) == 1 &&
        it->board.problem->supply_count <= OM_MOST_TRADERS && om_board_goes_on(&it->board) &&
        keep_if_best(it) && !it->score.bare)
        it->bound = it->score.cost;
    return true;
}

static bool lower_cost(struct om_cost_search *it)
{
    struct om_cost_board *board = &it->board;
    int passes = FIRST_PASSES + MORE_PASSES * it->round;
    int width = FIRST_BEAM << OM_MIN(3 * it->round / 4, MOST_DOUBLINGS);
    bool has_limits = om_has_limits(board);
    om_run_stage(board->run, "laying strips anew", 0);
    if (has_limits && goes_on(it)) {
        if (om_take_stock(board).bare > it->score.bare)
            go_back_to_best(it);
        if (!om_take_soft_passes(&it->strips, board,
                                 (struct om_soft_goal){SOFT_PASSES_PER_PASS * passes,
                                                       it->score.bare, it->fewest_bare}))
            return false;
        keep_if_best(it);
    }
    for (int pass = 0; pass < passes >> has_limits && goes_on(it); pass++) {
        if ((has_limits && !exchange_supplies(it)) ||
            !om_lay_strips(&it->strips, board, width, false))
            return false;
        keep_if_best(it);
        lower_idle_rents(board);
    }
    return true;
}

static uint64_t least_steps(const struct om_cost_search *it)
{
    const struct om_cost_board *board = &it->board;
    bool is_far =
        board->problem->stains && !it->score.bare &&
        it->score.cost - it->bound > (int64_t)FAR_FINES * board->problem->fine * board->cells;
    uint64_t steps = it->score.bare > it->fewest_bare ? LEAST_STEPS_FOR_CELLS : LEAST_STEPS;
    return steps +
           (is_far && om_has_limits(board) ? (uint64_t)STEPS_PER_FAR_CELL * board->cells : 0);
}

bool om_cost_search_take_round(struct om_cost_search *search, uint64_t *steps, uint64_t most_steps)
{
    struct om_cost_board *board = &search->board;
    int64_t bare = search->score.bare, gap = search->score.cost - search->bound;
    board->last_step = most_steps - OM_MIN(*steps, most_steps);
    bool has_memory =
        (search->round || om_cost_search_is_done(search) || take_first_pass(search)) &&
        raise_bound(search) && lower_cost(search);
    *steps += board->steps;
    search->steps += board->steps;
    board->steps = 0;
    search->round++;
    int64_t closed = gap - (search->score.cost - search->bound);
    search->has_stalled = search->steps >= least_steps(search) && bare == search->score.bare &&
                          closed <= (int64_t)board->problem->fine * board->cells / CELLS_PER_FINE;
    return has_memory;
}
