#include "plan/statement.h"

#include "base/bits.h"
#include "base/error.h"
#include "shape/packing.h"
#include "tile/catalog.h"

#include <math.h>

enum { SECONDS_PER_MILLION_CELLS = 10 };

/* The start may have been made with another piece set. */
static omino_status take_start(struct om_statement *it, const omino_tiling *start,
                               omino_error *error)
{
    const omino_grid *target = it->problem.target;
    if (start->summary.width != target->width || start->summary.height != target->height)
        return om_bad_input(error, "`start` is %dx%d, but the target is %dx%d",
                            start->summary.width, start->summary.height, target->width,
                            target->height);
    if (!(it->laid = om_allocate(start->summary.pieces, sizeof *it->laid)))
        return om_no_memory(error);
    int shapes[OM_MAX_SHAPES];
    for (int i = 0; i < start->pieces->shape_count; i++)
        shapes[i] = om_pieces_find_shape(it->pieces, &start->pieces->shapes[i]);
    for (int64_t i = 0; i < start->summary.pieces; i++) {
        struct om_placement at = start->placements[i];
        if (shapes[at.shape] < 0)
            return om_bad_input(error,
                                "`start`: the piece at row %d, column %d is not among the pieces",
                                at.y + 1, at.x + start->pieces->shapes[at.shape].cells[0].x + 1);
        const char *name = at.keeps_kind ? omino_tiling_piece_name(start, i + 1) : NULL;
        it->laid[i] = om_named_placement(it->pieces, at.x, at.y, shapes[at.shape], name);
    }
    it->problem.laid = it->laid;
    it->problem.laid_count = start->summary.pieces;
    return OMINO_OK;
}

omino_status om_state_problem(struct om_statement *statement, const omino_grid *target,
                              const omino_pieces *pieces, const omino_tiling *start,
                              omino_error *error)
{
    struct om_statement *it = statement;
    bool packs = it->goal != OM_TO_COVER;
    if (packs && target->colors)
        return om_bad_input(error, "pieces cannot be packed into a mosaic");
    it->pieces =
        packs ? om_pieces_for_packing(pieces, it->goal == OM_TO_PACK_ALL) : om_pieces_copy(pieces);
    if (!it->pieces || (packs && !(target = it->target = om_target_for_packing(target))))
        return om_no_memory(error);
    it->problem = (struct om_problem){target, it->pieces, it->overhang,
                                      om_grid_count(target->optional) ? target->optional : NULL};
    return start ? take_start(it, start, error) : OMINO_OK;
}

void om_statement_release(struct om_statement *statement)
{
    omino_grid_free(statement->target);
    omino_pieces_free(statement->pieces);
    free(statement->laid);
}

omino_status om_check_piece_cells(const omino_pieces *pieces, omino_error *error)
{
    int cells = pieces ? om_cells_of_all_shapes(pieces) : 0;
    if (cells >= OM_MAX_OPTIONS)
        return om_bad_input(error,
                            "the pieces have %d cells in all their orientations; the limit is %d",
                            cells, OM_MAX_OPTIONS - 1);
    return OMINO_OK;
}

omino_status om_start_cover_run(struct om_run *run, const omino_run *given, double cells,
                                omino_error *error)
{
    OM_TRY(om_run_start(run, given, SECONDS_PER_MILLION_CELLS * OM_MAX(1e-6 * cells, 1), error));
    if (run->given.work && !(run->given.seconds > 0)) /* or the clock could change the result */
        run->time_limit = INFINITY;
    return OMINO_OK;
}
