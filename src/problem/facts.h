/* What can be worked out about a problem in one quick pass. Arguments and methods share it. */
#ifndef OM_PROBLEM_FACTS_H
#define OM_PROBLEM_FACTS_H

#include "problem/colouring.h"
#include "problem/parts.h"
#include "problem/problem.h"
#include "problem/sizes.h"

struct om_facts {
    const struct om_problem *problem;
    int64_t cells;    /* of the target */
    int64_t *stock;   /* of each piece; 0 for one that is too large to lie anywhere */
    bool has_misfits; /* some piece in stock is that large */
    struct om_sizes sizes;
    struct om_parts parts;
    struct om_colourings colourings;
};

/* They live in `pool`. False when memory runs out. */
bool om_facts_build(struct om_facts *facts, const struct om_problem *problem, struct om_pool *pool);

/* Rounds a bound on the errors up to a number that the sizes of the pieces allow. */
int64_t om_round_bound(const struct om_facts *facts, int64_t errors);

#endif
