#include "problem/score.h"

#include "base/bits.h"
#include "problem/fit.h"

#include <assert.h>

struct om_score om_score_of(const struct om_problem *problem, const omino_tiling *cover)
{
    const omino_pieces *pieces = problem->pieces;
    struct om_score score = {.errors = cover->summary.errors, .cost = cover->summary.price};
    if (!om_least_area(pieces))
        return score;
    int64_t copies[OM_MAX_SHAPES] = {0};
    for (int64_t i = 0; i < cover->summary.pieces; i++)
        copies[om_placement_kind(cover, i)]++;
    for (int kind = 0; kind < pieces->kind_count; kind++)
        score.lacking += OM_MAX(OM_MIN(pieces->kinds[kind].least, INT32_MAX) - copies[kind], 0);
    return score;
}

void om_cover_finish(const struct om_problem *problem, omino_tiling *cover)
{
    om_tiling_finish(cover);
    cover->summary.excess += om_tiling_cells_on(cover, cover->target->optional) -
                             om_tiling_cells_on(cover, problem->optional);
    om_summary_derive(&cover->summary);
}

omino_tiling *om_cover_new(const struct om_problem *problem, const struct om_placement *placements,
                           int64_t count)
{
    omino_tiling *cover = om_tiling_new(problem->target, problem->pieces, count);
    if (!cover)
        return NULL;
    for (int64_t i = 0; i < count; i++) {
        struct om_placement at = placements[i];
        assert(om_overhang_of(problem, &problem->pieces->shapes[at.shape], at.x, at.y,
                              OM_MAX_SHAPE_CELLS) != OM_NO_FIT);
        cover->placements[i] = at.keeps_kind ? at : (struct om_placement){at.x, at.y, at.shape};
    }
    om_cover_finish(problem, cover);
    return cover;
}

bool om_keep_better(const struct om_problem *problem, omino_tiling **best, omino_tiling *cover)
{
    bool wins = !*best || om_is_better(om_score_of(problem, cover), om_score_of(problem, *best));
    omino_tiling_free(wins ? *best : cover);
    *best = wins ? cover : *best;
    return wins;
}
