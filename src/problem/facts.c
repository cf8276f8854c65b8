#include "problem/facts.h"

#include "problem/fit.h"

static void find_stock(struct om_facts *facts)
{
    const omino_pieces *pieces = facts->problem->pieces;
    struct om_rectangle box = om_problem_box(facts->problem);
    for (int shape = 0; shape < pieces->shape_count; shape++) {
        int piece = pieces->piece_of_shape[shape];
        if (om_fits_box(&pieces->shapes[shape], box))
            facts->stock[piece] = pieces->pieces[piece].stock;
    }
    for (int piece = 0; piece < pieces->piece_count; piece++)
        facts->has_misfits |= facts->stock[piece] != pieces->pieces[piece].stock;
}

bool om_facts_build(struct om_facts *facts, const struct om_problem *problem, struct om_pool *pool)
{
    const omino_pieces *pieces = problem->pieces;
    *facts = (struct om_facts){problem, om_grid_count(problem->target)};
    if (!OM_POOL_NEW(pool, facts->stock, pieces->piece_count))
        return false;
    find_stock(facts);
    om_colourings_build(&facts->colourings, pieces, facts->stock);
    return om_sizes_build(&facts->sizes, pieces, facts->stock, facts->cells, pool) &&
           om_parts_find(&facts->parts, problem->target, pool);
}

int64_t om_round_bound(const struct om_facts *facts, int64_t errors)
{
    const struct om_problem *problem = facts->problem;
    if (problem->optional || errors > facts->cells) /* least counts can force that many */
        return errors;
    return om_sizes_raise(&facts->sizes, facts->cells, errors, problem->overhang);
}
