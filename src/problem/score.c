#include "problem/score.h"

#include "base/bits.h"
#include "problem/fit.h"

#include <assert.h>

struct om_score om_score_of(const struct om_problem *problem, const omino_tiling *cover)
{
    const omino_pieces *pieces = problem->pieces;
    if (!(om_problem_features(problem) & (OM_PRICES | OM_LEAST_COUNTS)))
        return (struct om_score){.errors = cover->summary.errors, .cost = cover->summary.pieces};
    int64_t copies[OM_MAX_SHAPES] = {0};
    for (int64_t i = 0; i < cover->summary.pieces; i++)
        copies[om_placement_kind(cover, i)]++;
    struct om_score score = {.errors = cover->summary.errors};
    for (int kind = 0; kind < pieces->kind_count; kind++) {
        score.lacking += OM_MAX(pieces->kinds[kind].least - copies[kind], 0);
        score.cost += pieces->kinds[kind].price * copies[kind];
    }
    return score;
}

omino_tiling *om_cover_new(const struct om_problem *problem, const struct om_placement *placements,
                           int64_t count)
{
    omino_tiling *cover = om_tiling_new(problem->target, problem->pieces, count);
    if (!cover)
        return NULL;
    int64_t excess = 0;
    for (int64_t i = 0; i < count; i++) {
        struct om_placement at = cover->placements[i] = placements[i];
        int overhang = om_overhang_of(problem, &problem->pieces->shapes[at.shape], at.x, at.y,
                                      OM_MAX_SHAPE_CELLS);
        assert(overhang != OM_NO_FIT);
        excess += overhang;
    }
    om_tiling_finish(cover);
    cover->summary.excess = excess; /* a tiling does not know the optional cells */
    om_summary_derive(&cover->summary);
    return cover;
}

bool om_keep_better(const struct om_problem *problem, omino_tiling **best, omino_tiling *cover)
{
    bool wins = !*best || om_is_better(om_score_of(problem, cover), om_score_of(problem, *best));
    omino_tiling_free(wins ? *best : cover);
    *best = wins ? cover : *best;
    return wins;
}
