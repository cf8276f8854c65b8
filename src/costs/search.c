/* A round has two halves. The first cools the smoothed relaxation, and ends with a bound. The second
 * lays strips anew, across and down by turns, by the duals of a moderate heat: colder ones favour
 * one optimum of the relaxation, which need not be near any cover. */
#include "costs/search.h"

#include "base/bits.h"
#include "base/parallel.h"
#include "costs/beam.h"
#include "costs/bound.h"
#include "costs/exchange.h"
#include "costs/first_cover.h"
#include "costs/menu.h"
#include "costs/smoothing.h"
#include "costs/window.h"
#include "costs/tune.h"

#include <string.h>

enum { WINDOWS_PER_BATCH = 64 };

/* No area costs less than if the best bargain of its colour filled it. */
static void start_from_bargains(struct om_cost_board *board)
{
    const struct om_cost_problem *problem = board->problem;
    struct bargain {
        int64_t cost, size;
    } bargains[OM_MAX_COLORS] = {{0}};
    for (const struct om_supply *it = problem->supplies; it < problem->supplies + problem->supply_count; it++) {
        struct bargain *best = &bargains[it->color], offer = {it->cost, om_piece_size(problem->pieces, it->piece)};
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
    OM_POOL_NEW(&board->pool, search->warm_duals, board->cells);
    OM_POOL_NEW(&board->pool, search->warm_rents, problem->limit_count);
    search->tools = om_pool_allocate(&board->pool, run->threads, sizeof(struct om_window_tools *));
    return !board->pool.failed;
}

void om_cost_search_release(struct om_cost_search *search)
{
    for (int worker = 0; search->tools && worker < search->board.run->threads; worker++)
        om_window_tools_free(search->tools[worker]);
    om_pool_release(&search->board.pool);
    *search = (struct om_cost_search){0};
}

/* Without limits the areas' bounds add up, if the bare cells are all in settled ones. */
static void add_up_areas(struct om_cost_search *it)
{
    const struct om_cost_board *board = &it->board;
    struct om_cost_score proved = {0};
    for (const struct om_area *area = board->areas + 1; area < board->areas + board->area_count; area++) {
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

static bool goes_on(struct om_cost_search *it)
{
    return it->board.steps < it->last_step && !om_cost_search_is_done(it) && !om_run_poll(it->board.run);
}

/* ---- The relaxation ---- */

static bool cool(struct om_cost_search *it, double from, double to)
{
    struct om_cost_board *board = &it->board;
    int level = OM_MIN(it->relaxations, 12);
    int sweeps = (int)TUNE(SW,3) << level, per_visit = om_has_limits(board) ? TUNE(PV,3) : TUNE(PW,24);
    int visits = OM_MAX((sweeps + per_visit - 1) / per_visit, om_has_limits(board) ? (int)TUNE(LV,2) << level : 1);
    for (double heat = from; goes_on(it); heat = OM_MAX(heat * TUNE(CO,0.7), to)) {
        for (int visit = 0; visit < visits && goes_on(it); visit++) {
            if (om_has_limits(board) && visit % (int)TUNE(MV,4) == 0)
                om_write_menu(board, false);
            if (!om_smooth(board, (struct om_smoothing){heat, om_has_limits(board) ? per_visit : OM_MIN(sweeps, per_visit), it->turns++}))
                return false;
        }
        if (heat <= to)
            break;
    }
    return true;
}

static void copy_duals(const struct om_cost_board *board, int32_t *duals, int32_t *rents, const int32_t *from_duals, const int32_t *from_rents)
{
    memcpy(duals, from_duals, board->cells * sizeof *duals);
    memcpy(rents, from_rents, board->problem->limit_count * sizeof *rents);
}

static bool relax(struct om_cost_search *it)
{
    struct om_cost_board *board = &it->board;
    const struct om_cost_problem *problem = board->problem;
    if (it->rests_left-- > 0) {
        copy_duals(board, board->duals, board->rents, it->warm_duals, it->warm_rents);
        return true;
    }
    int64_t old_bound = it->bound;
    double warm = problem->fine * TUNE(WA,1), hot = problem->coarse / (om_has_limits(board) ? TUNE(HL,8) : TUNE(HO,8));
    if (!cool(it, OM_MAX(it->relaxations ? OM_MIN(hot, warm * (om_has_limits(board) ? TUNE(RL,16) : 16)) : hot, warm), warm))
        return false;
    copy_duals(board, it->warm_duals, it->warm_rents, board->duals, board->rents);
    if (!cool(it, warm * 0.7, warm / TUNE(CD,40)))
        return false;
    if (goes_on(it) && om_has_limits(board))
        om_write_menu(board, false);
    if (goes_on(it) && !om_bound_costs(board, it->score.bare, &it->bound))
        return false;
    keep_if_best(it);
    it->relaxations++;
    it->rests_left = (it->bound - old_bound) * TUNE(RR,20) < it->score.cost - it->bound && it->relaxations > 1 && !om_has_limits(board) ? 2 : 0;
    copy_duals(board, board->duals, board->rents, it->warm_duals, it->warm_rents);
    return true;
}

/* ---- Strips ---- */

struct pass {
    struct om_cost_search *search;
    struct om_window *windows;
    size_t count, capacity, first;
    _Atomic uint64_t steps;
    atomic_bool lacks_memory;
};

static bool cut_windows(struct pass *pass, struct om_window window)
{
    const struct om_cost_board *board = &pass->search->board;
    struct om_random *random = &window.random;
    int side = window.is_upright ? board->width : board->height;
    int length = window.is_upright ? board->height : board->width;
    int reach = OM_MAX(board->widest, board->tallest);
    int thickness = (om_has_limits(board) ? TUNE(T0,8) : OM_MIN(7 + reach / 2, OM_COST_SPAN / reach)) + (int)om_random_below(random, 7);
    int longest = om_has_limits(board) ? TUNE(LL,32) : OM_MOST_WINDOW_CELLS / 20;
    for (int from = side > thickness ? -(int)om_random_below(random, thickness) : 0; from < side; from += thickness)
        for (int at = length > longest ? -(int)om_random_below(random, longest) : 0; at < length; at += longest) {
            struct om_rectangle area = {OM_MAX(at, 0), OM_MAX(from, 0), OM_MIN(at + longest, length), OM_MIN(from + thickness, side)};
            if (!OM_RESERVE(pass->windows, pass->capacity, pass->count + 1))
                return false;
            window.area = window.is_upright ? (struct om_rectangle){area.top, area.left, area.bottom, area.right} : area;
            size_t place = om_random_below(random, pass->count + 1);
            pass->windows[pass->count++] = pass->windows[place];
            pass->windows[place] = window;
            pass->windows[place].random = om_random_from(om_random_next(random));
        }
    return true;
}

static void lay_window(void *context, size_t task, int worker)
{
    struct pass *pass = context;
    struct om_cost_board *board = &pass->search->board;
    struct om_window_tools **tools = &pass->search->tools[worker];
    if (pass->lacks_memory || om_run_poll(board->run))
        return;
    uint64_t steps = *tools || (*tools = om_window_tools_new(board)) ? om_lay_costs_anew(*tools, board, pass->windows[pass->first + task]) : 0;
    pass->steps += steps;
    pass->lacks_memory |= !steps;
}

/* Under limits each window needs to know what the last has left. */
static bool take_pass(struct om_cost_search *it, bool counts_rents)
{
    struct om_cost_board *board = &it->board;
    struct pass pass = {it};
    int width = (int)TUNE(BW,8) << OM_MIN((int)(it->round * TUNE(BG,0.75)), om_has_limits(board) ? (int)TUNE(MW,5) : 8);
    pass.lacks_memory = !cut_windows(&pass, (struct om_window){.is_upright = it->passes & 1, .is_reversed = it->passes & 2, .counts_rents = counts_rents,
        .beam_width = width, .random = om_random_for_task(board->run->given.seed, it->passes)});
    it->passes++;
    if (om_has_limits(board))
        om_write_menu(board, true);
    for (size_t batch; pass.first < pass.count && !pass.lacks_memory && goes_on(it); pass.first += batch) {
        batch = om_has_limits(board) ? 1 : OM_MIN(pass.count - pass.first, WINDOWS_PER_BATCH);
        pass.steps = 0;
        om_parallel_for(board->run, batch, lay_window, &pass);
        board->steps += pass.steps;
    }
    free(pass.windows);
    return !pass.lacks_memory;
}

static void lower_idle_rents(struct om_cost_search *it)
{
    struct om_cost_board *board = &it->board;
    for (int limit = 1; limit < board->problem->limit_count; limit++)
        if (board->spare[limit] > 0)
            board->rents[limit] -= it->score.bare > it->fewest_bare ? board->problem->fine * TUNE(DS,10) + abs(board->rents[limit]) * TUNE(RD,0.1) : board->rents[limit] * TUNE(RD,0.1);
}

static bool lay_strips(struct om_cost_search *it)
{
    struct om_cost_board *board = &it->board;
    int passes = TUNE(NP,4) * (1 + it->round * TUNE(NG,0.75));
    bool has_limits = om_has_limits(board);
    if (has_limits)
        passes *= TUNE(PM,2);
    for (int pass = 0; pass < passes && goes_on(it); pass++) {
        if (!take_pass(it, pass < passes * TUNE(LP,0.6) || it->score.bare > it->fewest_bare) || (has_limits && pass >= passes * TUNE(EX,0.5) && !om_exchange_supplies(board)))
            return false;
        keep_if_best(it);
        if (getenv("V2")) { struct om_cost_score s = om_take_stock(board); fprintf(stderr, "   bare %ld cost %.1f\n", s.bare, 1.0 * s.cost / board->problem->grain); }
        lower_idle_rents(it);
    }
    return true;
}

bool om_cost_search_take_round(struct om_cost_search *search, uint64_t *steps, uint64_t most_steps)
{
    struct om_cost_board *board = &search->board;
    struct om_cost_score before = search->score;
    search->last_step = most_steps - OM_MIN(*steps, most_steps);
    if (!search->round && !om_has_limits(board))
        om_write_menu(board, false);
    double t0 = om_run_seconds(board->run);
    bool has_memory = relax(search);
    double t1 = om_run_seconds(board->run); uint64_t s1 = board->steps;
    has_memory = has_memory && lay_strips(search);
    double t2 = om_run_seconds(board->run);
    if (getenv("V")) fprintf(stderr, "%s round %d t %.2f relax %.3f (%.2f) strips %.3f (%.2f) bare %ld/%ld cost %.1f bound %.1f gap %.3f%%\n", board->problem->colors ? "price" : "color", search->round, t2, t1 - t0, s1 / 5e6, t2 - t1, (board->steps - s1) / 5e6, search->score.bare, search->fewest_bare, 1.0 * search->score.cost / board->problem->grain, 1.0 * search->bound / board->problem->grain, 100.0 * (search->score.cost - search->bound) / search->score.cost);
    search->round++;
    search->has_stalled = board->steps > 1000000 && before.bare == search->score.bare && before.cost - search->score.cost <= before.cost / 2000;
    *steps += board->steps;
    board->steps = 0;
    return has_memory;
}
