#include "problem/draft.h"

#include "problem/fit.h"
#include "problem/score.h"

#include <string.h>

static void restock(struct om_draft *draft)
{
    const omino_pieces *pieces = draft->problem->pieces;
    for (int piece = 0; piece < pieces->piece_count; piece++)
        draft->stock[piece] = pieces->pieces[piece].stock;
}

static size_t cell_count(const struct om_draft *draft)
{
    return (size_t)draft->width * draft->height;
}

bool om_draft_build(struct om_draft *draft, const struct om_problem *problem, struct om_pool *pool)
{
    *draft = (struct om_draft){problem, problem->target->width, problem->target->height};
    if (!OM_POOL_NEW(pool, draft->cells, cell_count(draft)) ||
        !OM_POOL_NEW(pool, draft->stock, problem->pieces->piece_count))
        return false;
    restock(draft);
    return true;
}

void om_draft_clear(struct om_draft *draft)
{
    memset(draft->cells, 0, cell_count(draft) * sizeof *draft->cells);
    restock(draft);
}

void om_draft_load(struct om_draft *draft, const omino_tiling *cover)
{
    bool keeps_all = !cover->summary.excess || om_least_area(draft->problem->pieces);
    for (int64_t i = 0; i < cover->summary.pieces; i++)
        if (keeps_all || om_gain_of(draft->problem, cover->placements[i]))
            om_draft_lay(draft, cover->placements[i]);
}

omino_tiling *om_draft_cover(const struct om_draft *draft)
{
    int64_t count = 0;
    for (size_t cell = 0; cell < cell_count(draft); cell++)
        count += draft->cells[cell] >= OM_DRAFT_ANCHOR;
    omino_tiling *cover = om_tiling_new(draft->problem->target, draft->problem->pieces, count);
    if (!cover)
        return NULL;
    struct om_placement *next = cover->placements;
    for (int y = 0; y < draft->height; y++)
        for (int x = 0; x < draft->width; x++)
            if (*om_draft_at(draft, x, y) >= OM_DRAFT_ANCHOR)
                *next++ = om_draft_piece(draft, x, y);
    om_cover_finish(draft->problem, cover);
    return cover;
}
