/* Limited pieces must never spoil what the plentiful ones could do alone. So a second planner works
 * on the problem without them, a round in each turn. Its covers are covers of the whole problem,
 * and a greedy scan then spends the limited pieces on what they leave bare. Its bounds do not carry
 * over, and show only when it has nothing more to offer. */
#include "plan/planner.h"

#include "tile/classic/greedy.h"

struct side_plan {
    omino_pieces *pieces;
    struct om_problem problem;
    struct om_planner planner;
};

static void release(void *state)
{
    struct side_plan *side = state;
    omino_tiling_free(side->planner.inquiry.best);
    om_planner_release(&side->planner);
    omino_pieces_free(side->pieces);
    free(side);
}

static bool set_up(struct side_plan *side, const struct om_inquiry *inquiry)
{
    if (!(side->pieces = om_pieces_for_bulk(&inquiry->facts)))
        return false;
    side->problem = *inquiry->problem;
    side->problem.pieces = side->pieces;
    struct om_cover_request request = inquiry->request;
    request.is_a_sideline = true;
    om_planner_start(&side->planner, &side->problem, OMINO_METHOD_BEST, request, inquiry->run);
    return true;
}

static bool hand_over(struct om_inquiry *inquiry, const omino_tiling *cover)
{
    struct om_pool pool = {0};
    struct om_draft draft;
    bool has_memory = om_draft_build(&draft, inquiry->problem, &pool);
    if (has_memory)
        om_draft_load(&draft, cover);
    has_memory = has_memory && om_offer_completed(inquiry, &draft);
    om_pool_release(&pool);
    return has_memory;
}

static enum om_turn_result take_turn(struct om_inquiry *inquiry, struct om_turn *turn)
{
    if (!inquiry->facts.can_run_out || !inquiry->facts.has_plentiful)
        return OM_IS_DONE;
    if (!turn->round && !inquiry->facts.is_plain) /* there more pieces mostly do better */
        return OM_WANTS_ANOTHER_TURN;
    if (!turn->state &&
        !((turn->state = om_allocate(1, sizeof(struct side_plan))) && set_up(turn->state, inquiry)))
        return OM_LACKS_MEMORY;
    struct om_planner *planner = &((struct side_plan *)turn->state)->planner;
    struct om_inquiry *side = &planner->inquiry;
    uint64_t gains = side->gains;
    side->steps = inquiry->steps;
    if (!om_planner_take_round(planner))
        return OM_LACKS_MEMORY;
    inquiry->steps = side->steps;
    if (side->gains != gains && om_steps_left(inquiry) && !hand_over(inquiry, side->best))
        return OM_LACKS_MEMORY;
    bool can_win = side->proof.errors < inquiry->best->summary.errors;
    return can_win && om_planner_goes_on(planner) ? OM_WANTS_ANOTHER_TURN : OM_IS_DONE;
}

const struct om_cover_method om_by_plentiful_pieces = {take_turn, release, .needs_incumbent = true};
