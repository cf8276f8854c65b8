/* The rectangle of least area that holds the pieces.
 *
 * What does not fit a rectangle fits no shorter one of the same thickness. So each thickness keeps
 * the least length that is not ruled out. A round tries those lengths, and then bisects between
 * them and the best area so far. Each round gives a rectangle four times as many steps. */
#include "plan/pack.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/options.h"
#include "plan/cover.h"
#include "plan/statement.h"
#include "shape/packing.h"

#include <math.h>

enum { FIRST_WORK = 50000, FIRST_WORK_PER_CELL = 8, WORK_GROWTH = 4, LAST_LONGER_ROUND = 12 };

struct seeker {
    omino_pieces *pieces;
    struct om_run run;
    int64_t area;         /* of the pieces */
    uint64_t work, steps; /* for each rectangle; of all so far */
    omino_tiling *best;
    int ways; /* 2 if a rectangle on end is another question */
    int thickest;
    int64_t *lengths[2]; /* by way and thickness */
    omino_error *error;
};

static int64_t best_area(const struct seeker *it)
{
    return it->best->summary.target_cells;
}

static bool may_go_on(struct seeker *it)
{
    return !om_run_poll(&it->run) && (!it->run.given.work || it->steps < it->run.given.work);
}

/* OMINO_LIMIT if it stays undecided, and also if it is too large for a grid. */
static omino_status try_rectangle(struct seeker *it, int64_t width, int64_t height)
{
    if (om_grid_check_size(width, height, NULL) != OMINO_OK)
        return OMINO_LIMIT;
    uint64_t work = it->run.given.work && it->best
                        ? OM_MIN(it->work, it->run.given.work - it->steps)
                        : it->work;
    omino_tiling *packing;
    omino_status status = om_pack_rectangle((int)width, (int)height, it->pieces, &it->run, work,
                                            &it->steps, &packing, it->error);
    if (packing) {
        omino_tiling_free(it->best);
        it->best = packing;
    }
    return status == OMINO_CANCELLED ? OMINO_LIMIT : status;
}

/* Ever larger squares. */
static omino_status find_first(struct seeker *it)
{
    for (int64_t side = (int64_t)ceil(sqrt((double)it->area)); !it->best; side += 1 + side / 16) {
        if (om_run_poll(&it->run) || side * side > OM_MAX_GRID_CELLS)
            return om_run_aborted(&it->run) == OM_CANCELLED
                       ? om_fail(it->error, OMINO_CANCELLED,
                                 "interrupted before a packing was found")
                       : om_fail(it->error, OMINO_LIMIT,
                                 "no rectangle was found that holds the pieces");
        if (try_rectangle(it, side, side) == OMINO_NO_MEMORY)
            return OMINO_NO_MEMORY;
    }
    return OMINO_OK;
}

/* The length that the longest piece needs in such a strip, or INT32_MAX if one is too thick. */
static int64_t least_length(const struct seeker *it, int way, int thickness)
{
    int64_t length = OM_MAX((it->area + thickness - 1) / thickness, thickness + way);
    for (int piece = 0; piece < it->pieces->piece_count; piece++) {
        const struct om_piece *owner = &it->pieces->pieces[piece];
        int shortest = om_least_count(it->pieces, piece) ? INT32_MAX : 0;
        for (int i = owner->first_shape; i < owner->first_shape + owner->shape_count; i++) {
            const struct om_shape *shape = &it->pieces->shapes[i];
            if ((way ? shape->width : shape->height) <= thickness)
                shortest = OM_MIN(shortest, way ? shape->height : shape->width);
        }
        length = OM_MAX(length, shortest);
    }
    return length;
}

static omino_status search_strip(struct seeker *it, int way, int thickness, bool bisects)
{
    int64_t *least = &it->lengths[way][thickness];
    for (int64_t low = *least, high;
         low <= (high = (best_area(it) - 1) / thickness) && may_go_on(it);) {
        int64_t length = bisects ? (low + high + 1) / 2 : low;
        omino_status status = try_rectangle(it, way ? thickness : length, way ? length : thickness);
        if (status == OMINO_NO_MEMORY)
            return status;
        *least = status == OMINO_IMPOSSIBLE ? length + 1 : *least;
        low = status == OMINO_OK ? low : length + 1;
        if (!bisects && status != OMINO_IMPOSSIBLE)
            break;
    }
    return OMINO_OK;
}

static bool is_proved(const struct seeker *it)
{
    for (int way = 0; way < it->ways; way++)
        for (int thickness = 1; thickness <= it->thickest; thickness++)
            if (it->lengths[way][thickness] * thickness < best_area(it))
                return false;
    return true;
}

static omino_status take_rounds(struct seeker *it, struct om_pool *pool)
{
    it->thickest = it->best->summary.width;
    for (int way = 0; way < it->ways; way++) {
        if (!OM_POOL_NEW(pool, it->lengths[way], it->thickest + 1))
            return om_no_memory(it->error);
        for (int thickness = 1; thickness <= it->thickest; thickness++)
            it->lengths[way][thickness] = least_length(it, way, thickness);
    }
    for (int round = 0; !is_proved(it) && may_go_on(it); round++) {
        for (int bisects = 0; bisects < 2; bisects++)
            for (int thickness = it->thickest; thickness > 0; thickness--)
                for (int way = 0; way < it->ways; way++)
                    OM_TRY(search_strip(it, way, thickness, bisects));
        it->work *= round < LAST_LONGER_ROUND ? WORK_GROWTH : 1;
    }
    omino_summary *summary = &it->best->summary;
    summary->optimal = is_proved(it);
    summary->stopped =
        summary->optimal ? OMINO_STOP_OPTIMAL : om_why_stopped(&it->run, false, true);
    summary->seconds = om_run_seconds(&it->run);
    return OMINO_OK;
}

static omino_status seek(struct seeker *it, const omino_run *run)
{
    it->area = om_least_area(it->pieces);
    if (!it->area)
        return om_bad_input(it->error, "there is no piece to pack");
    if (it->area > OM_MAX_GRID_CELLS)
        return om_bad_input(it->error,
                            "the pieces have more cells than a grid may have, which is %d",
                            OM_MAX_GRID_CELLS);
    OM_TRY(om_start_cover_run(&it->run, run, (double)it->area, it->error));
    it->work = FIRST_WORK + FIRST_WORK_PER_CELL * it->area;
    it->ways = 1;
    for (int piece = 0; piece < it->pieces->piece_count; piece++) {
        const struct om_piece *owner = &it->pieces->pieces[piece];
        for (int i = owner->first_shape; i < owner->first_shape + owner->shape_count; i++) {
            struct om_shape turned = om_shape_turned(&it->pieces->shapes[i]);
            int image = om_pieces_find_shape(it->pieces, &turned);
            it->ways = image >= 0 && it->pieces->piece_of_shape[image] == piece ? it->ways : 2;
        }
    }
    OM_TRY(find_first(it));
    struct om_pool pool = {0};
    omino_status status = take_rounds(it, &pool);
    om_pool_release(&pool);
    return status;
}

omino_status omino_pack_smallest(const omino_pieces *pieces, const omino_run *run,
                                 omino_tiling **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_TRY(om_check_piece_cells(pieces, error));
    struct seeker it = {om_pieces_for_packing(pieces, true), .error = error};
    omino_status status = it.pieces ? seek(&it, run) : om_no_memory(error);
    omino_pieces_free(it.pieces);
    if (status == OMINO_OK)
        *out = it.best;
    else
        omino_tiling_free(it.best);
    return status;
}
