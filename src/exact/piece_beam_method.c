/* Gives a puzzle to the piece beam, from both ends at once. While the errors are open, one rival
 * aims at the bound and the other at beating the incumbent. After that both seek a lower price.
 *
 * The rival that reaches the bound in fewer steps wins. The other can stop as soon as it has taken
 * more, so the result is the same on any number of threads. */
#include "base/bits.h"
#include "base/parallel.h"
#include "base/random.h"
#include "exact/piece_beam/piece_beam.h"
#include "problem/inquiry.h"

/* With few copies of each piece, no other method is likely to find a tiling. */
enum { RIVALS = 2, SHARES_WITH_FEW_COPIES = 4 };

struct goal {
    int64_t holes;
    bool seeks_price;
};

struct rival {
    struct goal goal;
    struct om_region region;
    struct om_piece_beam beam;
    bool has_started, lacks_memory;
    uint64_t steps;
    omino_tiling *found;
};

struct race {
    struct om_inquiry *inquiry;
    struct rival rivals[RIVALS];
    uint64_t turn_steps;
    _Atomic uint64_t most_steps;
};

static void retire(struct rival *it)
{
    om_pool_release(&it->beam.pool);
    om_region_release(&it->region);
    omino_tiling_free(it->found);
    *it = (struct rival){0};
}

static void release(void *state)
{
    struct race *race = state;
    for (int i = 0; i < RIVALS; i++)
        retire(&race->rivals[i]);
    free(race);
}

static struct goal goal_for(const struct om_inquiry *inquiry, int index)
{
    int64_t bound = inquiry->proof.errors, holes = inquiry->score.errors - 1;
    if (om_errors_are_settled(inquiry))
        return (struct goal){bound, true};
    if (index == 0 || inquiry->request.exact || !inquiry->best)
        return (struct goal){bound};
    if (inquiry->score.lacking)
        return (struct goal){inquiry->facts.cells};
    while (holes > bound && om_round_bound(&inquiry->facts, holes) > holes)
        holes--;
    return (struct goal){holes};
}

/* OMINO_LIMIT if the region does not suit the beam. */
static omino_status prepare(struct rival *it, const struct om_inquiry *inquiry, int index)
{
    struct goal goal = goal_for(inquiry, index);
    if (it->has_started && goal.holes == it->goal.holes && goal.seeks_price == it->goal.seeks_price)
        return OMINO_OK;
    retire(it);
    it->goal = goal;
    struct om_region_limits limits = {UINT64_MAX, goal.holes};
    if (om_region_build(&it->region, inquiry->problem, limits, inquiry->run, NULL) != OMINO_OK)
        return OMINO_NO_MEMORY;
    if (!om_layout_suits(&it->region))
        return OMINO_LIMIT;
    struct om_piece_beam_request request = {index, om_hash(inquiry->run->given.seed) + index,
                                            goal.seeks_price};
    if (goal.seeks_price)
        request.rate = om_bound_price(inquiry->problem->pieces, inquiry->facts.stock,
                                      om_covered_range(inquiry))
                           .rate;
    it->has_started = true;
    return om_piece_beam_start(&it->beam, &it->region, request, inquiry->run) ? OMINO_OK
                                                                              : OMINO_NO_MEMORY;
}

static void end_race_at(struct race *race, uint64_t steps)
{
    uint64_t known = race->most_steps;
    while (steps < known && !atomic_compare_exchange_weak(&race->most_steps, &known, steps))
        continue;
}

static bool ends_race(const struct race *race, const struct rival *it)
{
    return it->found && !it->goal.seeks_price && it->goal.holes == race->inquiry->proof.errors;
}

static void run_rival(void *context, size_t index, int worker)
{
    (void)worker;
    struct race *race = context;
    struct rival *it = &race->rivals[index];
    const struct om_problem *problem = race->inquiry->problem;
    const struct om_beam_pass *pass = &it->beam.pass;
    for (it->steps = 0; it->steps < OM_MIN(race->turn_steps, race->most_steps) &&
                        !om_run_poll(race->inquiry->run);) {
        if ((it->lacks_memory = !om_piece_beam_go(&it->beam, &it->steps, &race->most_steps)))
            return;
        if (!pass->laid_count && !pass->was_full)
            return;
        if (!pass->laid_count || it->steps > race->most_steps)
            continue;
        omino_tiling *cover = om_region_cover(&it->region, problem, pass->laid, pass->laid_count);
        if ((it->lacks_memory = !cover))
            return;
        om_keep_better(problem, &it->found, cover);
        if (ends_race(race, it))
            end_race_at(race, it->steps);
        if (!it->goal.seeks_price || !pass->was_full)
            return;
    }
}

/* What the loser of a race has done depends on the threads, so it is forgotten. */
static bool take_results(struct race *race)
{
    struct om_inquiry *inquiry = race->inquiry;
    struct rival *winner = NULL;
    for (struct rival *it = race->rivals; it < race->rivals + RIVALS; it++)
        winner = ends_race(race, it) && (!winner || it->steps < winner->steps) ? it : winner;
    for (struct rival *it = race->rivals; it < race->rivals + RIVALS; it++)
        inquiry->steps += winner ? winner->steps : it->steps;
    bool has_memory = true;
    for (struct rival *it = race->rivals; it < race->rivals + RIVALS; it++) {
        has_memory &= !it->lacks_memory;
        if (it->found && (!winner || it == winner) && om_steps_left(inquiry))
            om_offer(inquiry, it->found);
        else
            omino_tiling_free(it->found);
        it->found = NULL;
        it->has_started &= !winner;
    }
    return has_memory;
}

static enum om_turn_result take_turn(struct om_inquiry *inquiry, struct om_turn *turn)
{
    bool has_few_copies = om_has_few_copies(&inquiry->facts);
    bool has_prices = om_problem_features(inquiry->problem) & OM_PRICES;
    if (!om_is_a_puzzle(&inquiry->facts) || om_is_refuted(inquiry) ||
        (om_errors_are_settled(inquiry) && !has_prices))
        return OM_IS_DONE;
    if (!turn->round && !has_few_copies) /* the scans and the local search go first */
        return OM_WANTS_ANOTHER_TURN;
    if (!turn->state && !(turn->state = om_allocate(1, sizeof(struct race))))
        return OM_LACKS_MEMORY;
    struct race *race = turn->state;
    race->inquiry = inquiry;
    for (int i = 0; i < RIVALS; i++) {
        omino_status status = prepare(&race->rivals[i], inquiry, i);
        if (status != OMINO_OK)
            return status == OMINO_LIMIT ? OM_IS_DONE : OM_LACKS_MEMORY;
    }
    bool leads = has_few_copies && !race->rivals->goal.seeks_price;
    race->turn_steps = leads ? SHARES_WITH_FEW_COPIES * turn->steps : turn->steps;
    race->most_steps = om_steps_left(inquiry);
    om_run_stage(inquiry->run, "searching", 0);
    om_parallel_for(inquiry->run, RIVALS, run_rival, race);
    if (!take_results(race))
        return OM_LACKS_MEMORY;
    turn->steps = race->turn_steps;
    return om_has_had_its_chance(inquiry, turn) ? OM_IS_DONE : OM_WANTS_ANOTHER_TURN;
}

const struct om_cover_method om_by_piece_beam = {take_turn, release, .handles = OM_EVERY_FEATURE,
                                                 .saves_pieces = true};
