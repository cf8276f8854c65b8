/* The cells under the laid pieces become walls, and their copies come off the counts. Covers of the
 * rest then match those of the whole one to one. Their scores differ by that of the laid pieces,
 * which is the same for all, so a best cover and a bound carry over. */
#include "problem/rest.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "problem/fit.h"
#include "problem/score.h"

#include <string.h>

static void wall_in(struct om_rest *rest, const struct om_shape *shape, struct om_placement at)
{
    for (int k = 0; k < shape->cell_count; k++) {
        int x = at.x + shape->cells[k].x, y = at.y + shape->cells[k].y;
        om_grid_clear(rest->target, x, y);
        if (rest->optional)
            om_grid_clear(rest->optional, x, y);
        om_grid_set(rest->walls, x, y);
    }
}

static omino_status refuse_laid(const omino_pieces *pieces, struct om_placement at,
                                const char *fault, omino_error *error)
{
    return om_bad_input(error, "`start`: the %s at row %d, column %d %s",
                        pieces->kinds[om_kind_of(pieces, at)].name, at.y + 1,
                        at.x + pieces->shapes[at.shape].cells[0].x + 1, fault);
}

static omino_status take_copy(omino_pieces *pieces, struct om_placement at, omino_error *error)
{
    static const int64_t none_taken[OM_MAX_SHAPES];
    int piece = pieces->piece_of_shape[at.shape];
    struct om_kind *kind = &pieces->kinds[at.keeps_kind ? om_kind_of(pieces, at)
                                                        : om_next_kind(pieces, piece, none_taken)];
    if (!kind->stock)
        return refuse_laid(pieces, at, "is one more than its count", error);
    kind->least -= kind->least > 0;
    kind->stock -= kind->stock != OM_UNLIMITED;
    pieces->pieces[piece].stock -= pieces->pieces[piece].stock != OM_UNLIMITED;
    return OMINO_OK;
}

omino_status om_rest_build(struct om_rest *rest, const struct om_problem *whole, omino_error *error)
{
    *rest = (struct om_rest){.target = om_grid_union(whole->target, NULL),
                             .optional = whole->optional ? om_grid_copy(whole->optional) : NULL,
                             .walls = whole->walls ? om_grid_copy(whole->walls) : NULL,
                             .pieces = om_pieces_copy(whole->pieces)};
    if (!whole->walls)
        OM_TRY(om_grid_new_empty(whole->target->width, whole->target->height, &rest->walls, error));
    if (!rest->target || !rest->walls || !rest->pieces || (whole->optional && !rest->optional))
        return om_no_memory(error);
    rest->problem = (struct om_problem){rest->target, rest->pieces, whole->overhang, rest->optional,
                                        rest->walls};
    for (int64_t i = 0; i < whole->laid_count; i++) {
        struct om_placement at = whole->laid[i];
        const struct om_shape *shape = &whole->pieces->shapes[at.shape];
        if (om_overhang_of(&rest->problem, shape, at.x, at.y, OM_MAX_SHAPE_CELLS) == OM_NO_FIT)
            return refuse_laid(whole->pieces, at, "lies on another, or where no piece may", error);
        wall_in(rest, shape, at);
        if (at.keeps_kind)
            OM_TRY(take_copy(rest->pieces, at, error));
    }
    for (int64_t i = 0; i < whole->laid_count; i++) /* the others get what those leave */
        if (!whole->laid[i].keeps_kind)
            OM_TRY(take_copy(rest->pieces, whole->laid[i], error));
    rest->problem.optional = om_grid_count(rest->optional) ? rest->optional : NULL;
    return OMINO_OK;
}

void om_rest_release(struct om_rest *rest)
{
    omino_grid_free(rest->target);
    omino_grid_free(rest->optional);
    omino_grid_free(rest->walls);
    omino_pieces_free(rest->pieces);
}

omino_tiling *om_rest_complete(const struct om_problem *whole, const omino_tiling *of_rest)
{
    const omino_summary *part = &of_rest->summary;
    struct om_placement *all = om_allocate(whole->laid_count + part->pieces, sizeof *all);
    if (!all)
        return NULL;
    if (whole->laid_count)
        memcpy(all, whole->laid, whole->laid_count * sizeof *all);
    memcpy(all + whole->laid_count, of_rest->placements, part->pieces * sizeof *all);
    omino_tiling *cover = om_cover_new(whole, all, whole->laid_count + part->pieces);
    free(all);
    if (!cover)
        return NULL;
    omino_summary *summary = &cover->summary;
    summary->lower_bound = part->lower_bound + summary->errors - part->errors;
    summary->price_bound = part->price_bound + summary->price - part->price;
    summary->stopped = part->stopped;
    memcpy(summary->bound_reason, part->bound_reason, sizeof summary->bound_reason);
    om_summary_derive(summary);
    return cover;
}
