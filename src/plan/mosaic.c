/* A mosaic covers as many cells as it can, then has the best colours, and then the lowest price. Up
 * to four searches share the steps, and the one that has had the fewest takes the next round:
 *
 *     nearest   the price, with each cell in its nearest colour
 *     cells     the planner, which finds and proves the fewest bare cells
 *     color     the sum of the stains, from the planner's cover
 *     price     the price, with the cells and colours that `color` has found
 *
 * The result is that of `nearest`, unless `price` covers more cells. */
#include "plan/mosaic.h"

#include "base/bits.h"
#include "base/error.h"
#include "mosaic/account.h"
#include "plan/cover.h"
#include "plan/side_plan.h"
#include "shape/packing.h"

enum { COLOR_STEPS_PER_PRICE_STEP = 3 };

/* What is owed after the time limit may take this long, and this share of the limit. */
static const double owed_seconds = 0.1, owed_share = 0.1;

struct plan {
    const struct om_mosaic_order *order;
    struct om_run *run;
    struct om_matches matches;
    struct om_stage nearest, color, price;
    struct om_side_plan cells;
    uint64_t cell_steps, steps, most_steps;
    uint64_t gains_priced; /* those of `color` when `price` started */
};

/* Is there any hope of covering each cell in its nearest colour? */
static bool has_enough_of_each_color(const struct plan *it)
{
    const struct om_mosaic_order *order = it->order;
    const omino_grid *target = order->target;
    int64_t spare[OM_MAX_COLORS];
    bool has_single = false, has_enough = true;
    om_cells_in_stock(order, spare);
    for (int cell = 0; cell < target->width * target->height; cell++)
        if (om_grid_get(target, cell % target->width, cell / target->width))
            has_enough &= spare[it->matches.nearest_in_stock[cell]]-- > 0;
    for (int piece = 0; piece < order->pieces->piece_count; piece++)
        has_single |= om_piece_size(order->pieces, piece) == 1;
    return has_enough && (has_single || !order->is_poster);
}

/* Each kind has the copies of all its colours. */
static bool start_cells(struct plan *it)
{
    const struct om_mosaic_order *order = it->order;
    omino_pieces *pieces = it->cells.pieces = om_pieces_copy(order->pieces);
    if (!pieces)
        return false;
    for (int kind = 0; kind < pieces->kind_count; kind++)
        pieces->kinds[kind].stock = 0;
    for (size_t i = 0; i < order->lots->count; i++)
        om_pieces_add_stock(pieces, &pieces->kinds[order->lots->items[i].kind],
                            order->lots->items[i].count);
    for (int kind = 0; kind < pieces->kind_count; kind++)
        pieces->kinds[kind].stock =
            OM_MIN(pieces->kinds[kind].stock, order->pieces->kinds[kind].stock);
    om_pieces_add_up_stock(pieces);
    om_hide_prices(pieces);
    it->cells.problem = (struct om_problem){order->target, pieces};
    om_planner_start(&it->cells.planner, &it->cells.problem,
                     (struct om_cover_request){.work = it->run->given.work, .ignores_price = true},
                     it->run);
    return true;
}

static int64_t bare_cells_of(const struct om_stage *stage)
{
    return stage->lots ? stage->search.score.bare : INT64_MAX;
}

static bool has_all_cells(const struct plan *it, const struct om_stage *stage)
{
    return bare_cells_of(stage) <= it->cells.planner.inquiry.proof.errors;
}

static bool take_round_for_cells(struct plan *it)
{
    struct om_inquiry *inquiry = &it->cells.planner.inquiry;
    uint64_t steps = it->steps;
    bool has_news;
    if (!om_side_plan_take_round(&it->cells, &it->steps, &has_news))
        return false;
    it->cell_steps += it->steps - steps + 1;
    if (has_news && inquiry->score.errors < bare_cells_of(&it->color))
        om_cost_search_offer(&it->color.search, inquiry->best);
    struct om_cost_search *searches[] = {&it->nearest.search, &it->color.search};
    for (size_t i = 0; i < OM_LENGTH(searches); i++)
        searches[i]->fewest_bare = OM_MAX(searches[i]->fewest_bare, inquiry->proof.errors);
    return true;
}

static bool take_round(struct plan *it, struct om_stage *stage)
{
    uint64_t steps = it->steps;
    bool has_memory = om_cost_search_take_round(&stage->search, &it->steps, it->most_steps);
    stage->steps +=
        (it->steps - steps + 1) * (stage == &it->price ? COLOR_STEPS_PER_PRICE_STEP : 1);
    return has_memory;
}

static bool needs_colors(const struct plan *it)
{
    return bare_cells_of(&it->color) < bare_cells_of(&it->nearest);
}

static bool renew_price_stage(struct plan *it)
{
    if (!needs_colors(it) || it->gains_priced == it->color.search.gains)
        return true;
    it->gains_priced = it->color.search.gains;
    om_stage_release(&it->price);
    return om_start_price_stage(&it->price, &it->color, it->run);
}

static bool start(struct plan *it)
{
    om_run_stage(it->run, "matching colours", 0);
    if (!om_find_nearest(&it->matches, it->order, it->run) ||
        (has_enough_of_each_color(it) &&
         !om_start_nearest_stage(&it->nearest, it->order, it->matches.nearest_in_stock, it->run)))
        return false;
    if (has_all_cells(it, &it->nearest))
        return true;
    if (!om_find_stains(&it->matches, it->run) ||
        !om_start_color_stage(&it->color, &it->matches, it->run) || !start_cells(it))
        return false;
    while (!has_all_cells(it, &it->color) && !it->cells.planner.inquiry.best &&
           om_planner_goes_on(&it->cells.planner))
        if (!take_round_for_cells(it))
            return false;
    return renew_price_stage(it);
}

static bool is_due(const struct plan *it, const struct om_stage *stage)
{
    const struct om_cost_search *search = &stage->search;
    if (!stage->lots || om_cost_search_is_done(search) ||
        (stage != &it->nearest && has_all_cells(it, &it->nearest)))
        return false;
    if (stage == &it->price ? !needs_colors(it) : search->fewest_bare > bare_cells_of(&it->color))
        return false;
    bool outlasts_stalls = it->run->given.seconds > 0 || it->run->given.work;
    return !search->has_stalled ||
           (outlasts_stalls && (stage != &it->nearest || !needs_colors(it)));
}

/* NULL if none is. */
static struct om_stage *next_stage(struct plan *it)
{
    struct om_stage *stages[] = {&it->nearest, &it->color, &it->price}, *next = NULL;
    for (size_t i = 0; i < OM_LENGTH(stages); i++)
        if (is_due(it, stages[i]) && (!next || stages[i]->steps < next->steps))
            next = stages[i];
    return next;
}

static bool search(struct plan *it)
{
    while (it->steps < it->most_steps && !om_run_poll(it->run)) {
        struct om_stage *next = next_stage(it);
        bool are_cells_due = !has_all_cells(it, &it->nearest) && !has_all_cells(it, &it->color) &&
                             (!next || it->cell_steps <= next->steps) &&
                             om_planner_goes_on(&it->cells.planner);
        if (!are_cells_due && !next)
            break;
        if (!(are_cells_due ? take_round_for_cells(it) : take_round(it, next)) ||
            !renew_price_stage(it))
            return false;
    }
    return true;
}

/* New colours are owed a first round on their price, and so are the parts that are lacking. */
static omino_tiling *finish(struct plan *it)
{
    const struct om_stage *winner = needs_colors(it) ? &it->price : &it->nearest;
    const struct om_proof *proof = &it->cells.planner.inquiry.proof;
    bool is_out_of_work = it->steps >= it->most_steps;
    double limit = om_run_extend(it->run, owed_seconds + owed_share * it->run->time_limit);
    it->most_steps = UINT64_MAX;
    bool has_memory = !needs_colors(it) || it->price.search.round || take_round(it, &it->price);
    int64_t least_stains =
        needs_colors(it) ? it->color.search.bound / it->color.statement.problem.grain : 0;
    omino_tiling *tiling =
        has_memory ? om_account_for(winner, &it->matches, least_stains, it->run) : NULL;
    om_run_resume(it->run, limit);
    if (!tiling)
        return NULL;
    omino_summary *summary = &tiling->summary;
    summary->lower_bound = OM_MAX(proof->errors, it->color.search.fewest_bare);
    if (summary->lower_bound)
        om_give_reason(summary, proof);
    om_summary_derive(summary);
    /* With bare cells, a poster's least stains need not be its least differences. */
    bool is_optimal = summary->optimal && summary->price == summary->price_bound &&
                      !(it->order->is_poster && summary->missing) &&
                      (!needs_colors(it) || om_cost_search_is_done(&it->color.search));
    summary->stopped =
        is_optimal ? OMINO_STOP_OPTIMAL : om_why_stopped(it->run, false, is_out_of_work);
    summary->seconds = om_run_seconds(it->run);
    return tiling;
}

omino_status om_plan_mosaic(const struct om_mosaic_order *order, struct om_run *run,
                            omino_tiling **out, omino_error *error)
{
    struct plan *it = om_allocate(1, sizeof *it);
    if (!it)
        return om_no_memory(error);
    *it = (struct plan){order, run, .most_steps = run->given.work ? run->given.work : UINT64_MAX};
    *out = start(it) && search(it) ? finish(it) : NULL;
    om_stage_release(&it->nearest);
    om_stage_release(&it->color);
    om_stage_release(&it->price);
    om_side_plan_release(&it->cells);
    om_matches_release(&it->matches);
    free(it);
    return *out ? OMINO_OK : om_no_memory(error);
}
