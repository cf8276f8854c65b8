#include "problem/problem.h"

unsigned om_problem_features(const struct om_problem *problem)
{
    const omino_pieces *pieces = problem->pieces;
    unsigned features = (problem->optional ? OM_OPTIONAL_CELLS : 0) |
                        (problem->walls && problem->overhang ? OM_WALLS_AMONG_SPARES : 0) |
                        (problem->laid_count ? OM_LAID_PIECES : 0) |
                        (om_has_corner_joins(pieces) ? OM_CORNER_JOINS : 0);
    for (const struct om_kind *kind = pieces->kinds; kind < pieces->kinds + pieces->kind_count;
         kind++)
        features |= (kind->least ? OM_LEAST_COUNTS : 0) |
                    (kind->price != pieces->kinds->price || kind->price <= 0 ? OM_PRICES : 0);
    return features;
}

int64_t om_usable_cells(const struct om_problem *problem)
{
    const omino_grid *target = problem->target;
    return problem->overhang
               ? (int64_t)target->width * target->height - om_grid_count(problem->walls)
               : om_grid_count(target) + om_grid_count(problem->optional);
}
