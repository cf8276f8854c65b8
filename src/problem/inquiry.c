#include "problem/inquiry.h"

#include "base/bits.h"

struct om_facts *om_facts_of(struct om_inquiry *inquiry)
{
    if (!inquiry->facts.problem &&
        !om_facts_build(&inquiry->facts, inquiry->problem, &inquiry->pool))
        inquiry->facts.problem = NULL;
    return inquiry->facts.problem ? &inquiry->facts : NULL;
}

bool om_offer(struct om_inquiry *inquiry, omino_tiling *cover)
{
    if (!cover)
        return false;
    struct om_inquiry *outer = inquiry->outer;
    bool has_memory = !outer || om_offer(outer, om_cover_new(outer->problem, cover->placements,
                                                             cover->summary.pieces));
    if (om_keep_better(inquiry->problem, &inquiry->best, cover)) {
        inquiry->gains++;
        inquiry->score = om_score_of(inquiry->problem, cover);
    }
    return has_memory;
}

void om_prove(struct om_inquiry *inquiry, int64_t errors)
{
    errors = OM_MAX(errors, inquiry->proof.errors);
    inquiry->proof.errors =
        inquiry->facts.problem ? om_round_bound(&inquiry->facts, errors) : errors;
}

bool om_is_refuted(const struct om_inquiry *inquiry)
{
    return inquiry->proof.is_impossible ||
           (inquiry->request.exact && inquiry->proof.errors > inquiry->request.spare);
}

bool om_leaves_it_to_piece_beam(const struct om_inquiry *inquiry)
{
    return inquiry->request.exact && om_has_few_copies(&inquiry->facts) &&
           om_is_a_puzzle(&inquiry->facts);
}

bool om_is_a_packing(const struct om_inquiry *inquiry)
{
    const struct om_problem *problem = inquiry->problem;
    return inquiry->request.exact &&
           (om_least_area(problem->pieces) || om_has_rewards(problem->pieces)) &&
           om_grid_count(problem->optional) > om_grid_count(problem->target);
}

bool om_seeks_price(const struct om_inquiry *inquiry)
{
    const struct om_problem *problem = inquiry->problem;
    return !inquiry->request.ignores_price &&
           (inquiry->facts.has_mixed_sizes || problem->optional ||
            om_has_stated_prices(problem->pieces));
}

bool om_errors_are_settled(const struct om_inquiry *inquiry)
{
    return inquiry->best && !inquiry->score.lacking &&
           inquiry->score.errors <= inquiry->proof.errors;
}

struct om_area_range om_covered_range(const struct om_inquiry *inquiry)
{
    const struct om_problem *problem = inquiry->problem;
    int64_t cells = inquiry->best->summary.target_cells, errors = inquiry->score.errors;
    return (struct om_area_range){OM_MAX(cells - errors, 0), cells +
                                                                 om_grid_count(problem->optional) +
                                                                 (problem->overhang ? errors : 0)};
}

int64_t om_price_bound(const struct om_inquiry *inquiry)
{
    int64_t by_area =
        om_bound_price(inquiry->problem->pieces, inquiry->facts.stock, om_covered_range(inquiry))
            .price;
    return OM_MIN(OM_MAX(by_area, inquiry->price_bound), inquiry->score.cost);
}

uint64_t om_steps_left(const struct om_inquiry *inquiry)
{
    uint64_t budget = inquiry->request.work ? inquiry->request.work : INT64_MAX;
    return budget - OM_MIN(budget, inquiry->steps);
}

bool om_may_go_on(const struct om_inquiry *inquiry)
{
    return om_steps_left(inquiry) && !om_run_poll(inquiry->run);
}

bool om_has_had_its_chance(const struct om_inquiry *inquiry, const struct om_turn *turn)
{
    return turn->steps >= OM_STALL && !inquiry->request.outlasts_stalls && !inquiry->request.exact;
}
