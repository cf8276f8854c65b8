/* Gives a puzzle to the exact-cover search, with as many holes as the bound has errors. A tiling
 * that it finds is then best. If there is none, the bound rises and it starts again. It is put
 * down and taken up from turn to turn, so no step is lost. */
#include "base/bits.h"
#include "exact/best_fill.h"
#include "exact/search/tour.h"
#include "problem/inquiry.h"

enum { MEMORY = 1 << 26, MOST_CELLS_TO_FINISH = 160 };

struct tourist {
    struct om_region region;
    struct om_tour *tour;
    int64_t holes;
};

static void release(void *state)
{
    struct tourist *it = state;
    om_tour_free(it->tour);
    om_region_release(&it->region);
    free(it);
}

static bool start_tour(struct tourist *it, struct om_inquiry *inquiry)
{
    om_tour_free(it->tour);
    om_region_release(&it->region);
    it->tour = NULL;
    it->holes = inquiry->proof.errors;
    struct om_region_limits limits = {UINT64_MAX, it->holes};
    if (om_region_build(&it->region, inquiry->problem, limits, inquiry->run, NULL) != OMINO_OK)
        return false;
    inquiry->steps += 1 + it->region.spot_count / 2;
    return (it->tour = om_tour_new(&it->region, inquiry->run, MEMORY));
}

/* It lays no overhang, so with that it can prove only the first error. */
static bool applies(const struct om_inquiry *inquiry)
{
    const struct om_problem *problem = inquiry->problem;
    return om_is_a_puzzle(&inquiry->facts) && !(problem->overhang && inquiry->proof.errors) &&
           !om_is_refuted(inquiry) && !om_errors_are_settled(inquiry);
}

static enum om_turn_result take_turn(struct om_inquiry *inquiry, struct om_turn *turn)
{
    if (!applies(inquiry))
        return OM_IS_DONE;
    if (!turn->state && !(turn->state = om_allocate(1, sizeof(struct tourist))))
        return OM_LACKS_MEMORY;
    struct tourist *it = turn->state;
    bool is_small = om_usable_cells(inquiry->problem) <= MOST_CELLS_TO_FINISH;
    if (!is_small && !turn->round)
        return OM_WANTS_ANOTHER_TURN;
    uint64_t last_step = inquiry->steps + (is_small ? 2 * turn->steps : turn->steps / 8);
    om_run_stage(inquiry->run, "searching", 0);
    while (applies(inquiry) && inquiry->steps < last_step && om_may_go_on(inquiry)) {
        if ((!it->tour || it->holes != inquiry->proof.errors) && !start_tour(it, inquiry))
            return OM_LACKS_MEMORY;
        uint64_t steps = 0, left = last_step - OM_MIN(last_step, inquiry->steps);
        enum om_tour_stop stop = om_tour_go(
            it->tour, &steps, OM_MIN(left, om_steps_left(inquiry)) * OM_FILL_STEPS_PER_STEP);
        inquiry->steps += steps / OM_FILL_STEPS_PER_STEP;
        if (stop == OM_TOUR_AT_TILING &&
            !om_offer(inquiry, om_tour_cover(it->tour, inquiry->problem)))
            return OM_LACKS_MEMORY;
        if (stop != OM_TOUR_OVER)
            break;
        inquiry->proof.is_impossible =
            it->holes >= inquiry->facts.cells && !inquiry->problem->overhang;
        om_prove(inquiry, it->holes + 1);
    }
    return om_has_had_its_chance(inquiry, turn) ? OM_IS_DONE : OM_WANTS_ANOTHER_TURN;
}

const struct om_cover_method om_by_tour = {take_turn, release, .handles = OM_EVERY_FEATURE};
