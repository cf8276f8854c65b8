/* Lowers the price of the incumbent, and bounds it, by the search for costs on placements. That has
 * no overhang, so its bound holds only where a cover with so few errors can have none. */
#include "base/bits.h"
#include "costs/search.h"
#include "costs/statement.h"
#include "problem/inquiry.h"

struct pricer {
    struct om_lots lots;
    uint8_t *colors;
    struct om_cost_statement statement;
    struct om_cost_search search;
    uint64_t gains_seen, gains_offered; /* of the inquiry, and of the search */
};

static void release(void *state)
{
    struct pricer *it = state;
    om_cost_search_release(&it->search);
    om_cost_statement_release(&it->statement);
    free(it->lots.items);
    free(it->colors);
    free(it);
}

static bool applies(const struct om_inquiry *inquiry)
{
    const struct om_problem *problem = inquiry->problem;
    return om_seeks_price(inquiry) && om_has_stated_prices(problem->pieces) &&
           !om_has_rewards(problem->pieces) && om_suits_costs(problem->target, problem->pieces);
}

static bool set_up(struct pricer *it, struct om_inquiry *inquiry)
{
    const struct om_problem *problem = inquiry->problem;
    it->colors = om_allocate(problem->target->width, problem->target->height);
    it->statement.problem =
        (struct om_cost_problem){problem->target, problem->pieces, .colors = it->colors};
    return it->colors && om_list_all_lots(&it->lots, problem->pieces, 1) &&
           om_state_costs(&it->statement, &it->lots) &&
           om_cost_search_start(&it->search, &it->statement.problem, inquiry->run);
}

static bool tell_inquiry(struct pricer *it, struct om_inquiry *inquiry)
{
    const struct om_problem *problem = inquiry->problem;
    if (it->gains_offered != it->search.gains) {
        omino_tiling *cover =
            om_costed_tiling(&it->statement.problem, it->search.best, &it->lots, problem->target);
        if (cover)
            om_cover_finish(problem, cover);
        if (!om_offer(inquiry, cover))
            return false;
    }
    it->gains_offered = it->search.gains;
    it->gains_seen = inquiry->gains;
    if (!problem->overhang || !inquiry->score.errors)
        inquiry->price_bound =
            OM_MAX(inquiry->price_bound, om_price_of_cost(&it->statement, it->search.bound));
    return true;
}

static enum om_turn_result take_turn(struct om_inquiry *inquiry, struct om_turn *turn)
{
    if (!applies(inquiry))
        return OM_IS_DONE;
    if (inquiry->best->summary.excess)
        return OM_AWAITS_NEWS;
    if (!turn->state &&
        !((turn->state = om_allocate(1, sizeof(struct pricer))) && set_up(turn->state, inquiry)))
        return OM_LACKS_MEMORY;
    struct pricer *it = turn->state;
    struct om_cost_search *search = &it->search;
    if (it->gains_seen != inquiry->gains)
        om_cost_search_offer(search, inquiry->best);
    search->fewest_bare = OM_MAX(search->fewest_bare, inquiry->proof.errors);
    uint64_t last_step = inquiry->steps + turn->steps;
    bool goes_on;
    do {
        if (!om_cost_search_take_round(search, &inquiry->steps,
                                       inquiry->steps + om_steps_left(inquiry)))
            return OM_LACKS_MEMORY;
        goes_on = !om_cost_search_is_done(search) &&
                  (!search->has_stalled || inquiry->request.outlasts_stalls);
    } while (goes_on && inquiry->steps < last_step && om_may_go_on(inquiry));
    return !tell_inquiry(it, inquiry) ? OM_LACKS_MEMORY
           : goes_on                  ? OM_WANTS_ANOTHER_TURN
                                      : OM_AWAITS_NEWS;
}

const struct om_cover_method om_by_costs = {take_turn, release,
                                            .handles = OM_PRICES | OM_CORNER_JOINS,
                                            .saves_pieces = true, .needs_incumbent = true};
