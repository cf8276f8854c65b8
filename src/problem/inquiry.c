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
    if (cover)
        om_keep_better(inquiry->problem, &inquiry->best, cover);
    return cover;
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
