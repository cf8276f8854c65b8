/* Limited pieces must never spoil what the plentiful ones could do alone. So a second planner works
 * on the problem without them, a round in each turn. Its covers are covers of the whole problem,
 * and a greedy scan then spends the limited pieces on what they leave bare. Its bounds do not carry
 * over, and show only when it has nothing more to offer. */
#include "plan/side_plan.h"

#include "tile/classic/greedy.h"

static void release(void *state)
{
    om_side_plan_release(state);
    free(state);
}

static bool set_up(struct om_side_plan *side, const struct om_inquiry *inquiry)
{
    *side = (struct om_side_plan){*inquiry->problem, om_pieces_for_bulk(&inquiry->facts)};
    struct om_cover_request request = inquiry->request;
    request.is_a_sideline = true;
    if (side->pieces)
        om_side_plan_start(side, inquiry, request);
    return side->pieces;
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
    if (!turn->state && !((turn->state = om_allocate(1, sizeof(struct om_side_plan))) &&
                          set_up(turn->state, inquiry)))
        return OM_LACKS_MEMORY;
    struct om_side_plan *side = turn->state;
    const struct om_inquiry *own = &side->planner.inquiry;
    bool has_news;
    if (!om_side_plan_take_round(side, &inquiry->steps, &has_news) ||
        (has_news && om_steps_left(inquiry) && !hand_over(inquiry, own->best)))
        return OM_LACKS_MEMORY;
    bool can_win = own->proof.errors < inquiry->best->summary.errors;
    return can_win && om_planner_goes_on(&side->planner) ? OM_WANTS_ANOTHER_TURN : OM_IS_DONE;
}

const struct om_cover_method om_by_plentiful_pieces = {
    take_turn, release, .handles = OM_CORNER_JOINS, .needs_incumbent = true};
