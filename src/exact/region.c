#include "exact/region.h"

#include "base/bits.h"
#include "base/error.h"
#include "exact/cell_order.h"
#include "problem/fit.h"
#include "problem/score.h"
#include "problem/sizes.h"

/* For the region and the scratch memory that orders it. */
enum { BYTES_PER_SPOT = 6, BYTES_PER_CELL = 32 };

static bool add_filler(omino_pieces *pieces, int64_t stock)
{
    const struct om_shape cell = om_shape_from_drawing("#");
    return om_pieces_add(pieces, "", stock, OM_FIXED, &cell, 1);
}

/* The gaps are limited to the cells that the least counts leave. If the counts are exact, a perfect
 * tiling then has to use them all. */
static bool add_fillers(struct om_region *region, const struct om_problem *problem, int64_t holes)
{
    int64_t optional = om_grid_count(problem->optional), area = om_least_area(problem->pieces);
    int64_t left = OM_MAX(om_grid_count(problem->target) + optional - area, 0);
    if (!optional && !holes)
        return true;
    region->target = region->own_target = om_grid_union(problem->target, problem->optional);
    region->pieces = region->own_pieces = om_pieces_copy(problem->pieces);
    return region->target && region->pieces &&
           add_filler(region->own_pieces, !optional                  ? 0
                                          : area && left <= optional ? left
                                                                     : OM_UNLIMITED) &&
           add_filler(region->own_pieces,
                      OM_MIN(OM_MIN(holes, left), om_grid_count(problem->target)));
}

static bool list_shapes(struct om_region *region, const struct om_problem *problem,
                        struct om_rectangle box)
{
    const omino_pieces *pieces = region->pieces;
    struct om_problem filled = {region->target, pieces};
    region->smallest_size = OM_MAX_SHAPE_CELLS;
    int32_t *offsets;
    OM_POOL_NEW(&region->pool, offsets, om_cells_of_all_shapes(pieces));
    OM_POOL_NEW(&region->pool, region->shapes, pieces->shape_count);
    OM_POOL_NEW(&region->pool, region->stock, pieces->piece_count);
    if (region->pool.failed)
        return false;
    for (int index = 0; index < pieces->shape_count; index++) {
        const struct om_shape *shape = &pieces->shapes[index];
        int piece = pieces->piece_of_shape[index], size = shape->cell_count;
        if (!om_is_in_stock(pieces, index) || !om_fits_box(shape, box))
            continue;
        region->stock[piece] = om_can_run_out(&filled, region->cell_count, piece)
                                   ? pieces->pieces[piece].stock
                               : om_least_count(pieces, piece) ? region->cell_count / size
                                                               : OM_UNLIMITED;
        region->smallest_size = OM_MIN(region->smallest_size, size);
        region->is_limited |= region->stock[piece] != OM_UNLIMITED;
        enum om_filler_kind filler =
            OM_MAX(OM_GAP + piece - problem->pieces->piece_count, OM_NO_FILLER);
        region->shapes[region->shape_count++] =
            (struct om_region_shape){index, piece, size, filler, offsets};
        for (int k = 0; k < size; k++)
            *offsets++ = shape->cells[k].x + region->stride * shape->cells[k].y;
    }
    return true;
}

/* A stock that has just the region's area needs no watching. */
static bool note_least_counts(struct om_region *region)
{
    const omino_pieces *pieces = region->pieces;
    bool is_all_used = om_stock_area(pieces, region->stock) == region->cell_count;
    for (int piece = 0; piece < pieces->piece_count; piece++)
        is_all_used &= region->stock[piece] >= om_least_count(pieces, piece);
    if (is_all_used || !om_least_area(pieces))
        return true;
    if (!OM_POOL_NEW(&region->pool, region->surplus, pieces->piece_count))
        return false;
    for (int piece = 0; piece < pieces->piece_count; piece++)
        region->surplus[piece] = region->stock[piece] - om_least_count(pieces, piece);
    region->owed_area = om_least_area(pieces);
    return true;
}

static bool mark_optional_cells(struct om_region *region, const struct om_problem *problem)
{
    if (!om_grid_count(problem->optional) || !om_grid_count(problem->target))
        return true;
    if (!OM_POOL_NEW(&region->pool, region->is_optional, region->spot_count))
        return false;
    for (int y = 0; y < region->height; y++)
        for (int x = 0; x < region->width; x++)
            region->is_optional[x + region->stride * y] =
                om_grid_get(problem->optional, region->left + x, region->top + y);
    return true;
}

omino_status om_region_build(struct om_region *region, const struct om_problem *problem,
                             struct om_region_limits limits, struct om_run *run, omino_error *error)
{
    assert(!problem->laid_count);
    *region = (struct om_region){problem->target, problem->pieces,
                                 .joins_at_corners = om_has_corner_joins(problem->pieces)};
    if (!add_fillers(region, problem, limits.holes))
        return om_no_memory(error);
    struct om_rectangle box = om_problem_box(&(struct om_problem){region->target});
    region->left = box.left;
    region->top = box.top;
    region->width = box.right - box.left;
    region->height = box.bottom - box.top;
    region->cell_count = (int32_t)om_grid_count(region->target);
    region->stride = region->width + 1;
    region->spot_count = region->stride * region->height;
    uint64_t bytes = (uint64_t)region->spot_count * BYTES_PER_SPOT +
                     (uint64_t)region->cell_count * BYTES_PER_CELL;
    if (bytes > limits.memory)
        return om_fail(error, OMINO_LIMIT,
                       "out of reach: the target alone takes %.0f MiB, and the limit is %.0f MiB",
                       (double)bytes / (1 << 20), (double)limits.memory / (1 << 20));
    OM_POOL_NEW(&region->pool, region->ranks, region->spot_count);
    OM_POOL_NEW(&region->pool, region->spots, region->cell_count);
    bool has_memory = list_shapes(region, problem, box) && note_least_counts(region) &&
                      mark_optional_cells(region, problem) && om_order_cells(region, run);
    return has_memory ? OMINO_OK : om_no_memory(error);
}

void om_region_release(struct om_region *region)
{
    omino_grid_free(region->own_target);
    omino_pieces_free(region->own_pieces);
    om_pool_release(&region->pool);
    *region = (struct om_region){0};
}

omino_tiling *om_region_cover(const struct om_region *region, const struct om_problem *problem,
                              const struct om_laid_shape *laid, int32_t count)
{
    struct om_placement *placements = om_allocate(count, sizeof *placements);
    int32_t kept = 0;
    for (int32_t i = 0; placements && i < count; i++)
        if (!region->shapes[laid[i].shape].filler)
            placements[kept++] = om_region_placement(region, laid[i]);
    omino_tiling *cover = placements ? om_cover_new(problem, placements, kept) : NULL;
    free(placements);
    return cover;
}
