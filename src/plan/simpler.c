/* The methods for large targets know of no prices, least counts, optional cells or walls. So a
 * second planner works on the problem without those.
 *
 * To drop prices and least counts only adds covers, so then its bound holds for the whole problem.
 * Optional cells become walls, and beside walls no piece overhangs. That takes covers away, so then
 * it proves nothing. */
#include "plan/side_plan.h"

#include <string.h>

enum { DROPPED = OM_OPTIONAL_CELLS | OM_WALLS_AMONG_SPARES | OM_LEAST_COUNTS | OM_PRICES };

static void release(void *state)
{
    om_side_plan_release(state);
    free(state);
}

static enum om_turn_result take_turn(struct om_inquiry *inquiry, struct om_turn *turn)
{
    const struct om_problem *problem = inquiry->problem;
    unsigned features = om_problem_features(problem);
    if (!(features & DROPPED) || om_is_a_packing(inquiry))
        return OM_IS_DONE;
    bool proves = !(features & (OM_OPTIONAL_CELLS | OM_WALLS_AMONG_SPARES)), has_news;
    struct om_cover_request request = inquiry->request;
    request.exact &= proves;
    if (!turn->state && !((turn->state = om_allocate(1, sizeof(struct om_side_plan))) &&
                          om_side_plan_start_plain(turn->state, inquiry, problem, request)))
        return OM_LACKS_MEMORY;
    struct om_side_plan *side = turn->state;
    struct om_inquiry *own = &side->planner.inquiry;
    own->outer = inquiry;
    if (!om_side_plan_take_round(side, &inquiry->steps, &has_news))
        return OM_LACKS_MEMORY;
    if (proves && own->proof.errors > inquiry->proof.errors) {
        om_prove(inquiry, own->proof.errors);
        if (!*inquiry->proof.reason)
            memcpy(inquiry->proof.reason, own->proof.reason, OM_REASON_SIZE);
    }
    return om_planner_goes_on(&side->planner) ? OM_WANTS_ANOTHER_TURN : OM_IS_DONE;
}

const struct om_cover_method om_by_simpler_problem = {
    take_turn, release, .handles = OM_EVERY_FEATURE, .saves_pieces = true, .is_owed = true};
