#include "problem/inquiry.h"

#include "base/bits.h"
#include "problem/score.h"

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
    inquiry->gains += om_keep_better(inquiry->problem, &inquiry->best, cover);
    return true;
}

void om_prove(struct om_inquiry *inquiry, int64_t errors)
{
    errors = OM_MAX(errors, inquiry->proof.errors);
    inquiry->proof.errors =
        inquiry->facts.problem ? om_round_bound(&inquiry->facts, errors) : errors;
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
