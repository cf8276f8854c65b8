/* What can be worked out about a problem in one quick pass. Arguments and methods share it. */
#ifndef OM_PROBLEM_FACTS_H
#define OM_PROBLEM_FACTS_H

#include "problem/colouring.h"
#include "problem/parts.h"
#include "problem/problem.h"
#include "problem/sizes.h"

struct om_facts {
    const struct om_problem *problem;
    int64_t cells;                   /* of the target */
    int64_t piece_count, copy_count; /* of those that are in stock and fit */
    int64_t *stock;     /* of each piece; 0 for one that is too large to lie anywhere */
    bool has_misfits;   /* some piece in stock is that large */
    bool can_run_out;   /* some piece in stock may be too scarce for a best cover */
    bool has_plentiful; /* some piece that fits never is */
    bool has_mixed_sizes;
    bool is_flexible; /* the pieces are many and small, so nearly any gap can be filled */
    bool is_plain;    /* the target has a short outline, as floors do and noise does not */
    struct om_sizes sizes;
    struct om_parts parts;
    struct om_colourings colourings;
};

/* They live in `pool`. False when memory runs out. */
bool om_facts_build(struct om_facts *facts, const struct om_problem *problem, struct om_pool *pool);

/* Is it small, with pieces that can run out or with other features? */
bool om_is_a_puzzle(const struct om_facts *facts);

/* Has it so few copies of each piece that no local change is likely to keep the counts? */
bool om_has_few_copies(const struct om_facts *facts);

/* A copy of the pieces for the bulk of a cover: if some are plentiful, the others have no stock.
 * NULL when memory runs out. */
omino_pieces *om_pieces_for_bulk(const struct om_facts *facts);

/* Rounds a bound on the errors up to a number that the sizes of the pieces allow. */
int64_t om_round_bound(const struct om_facts *facts, int64_t errors);

#endif
