#include "exact/region.h"

#include "base/bits.h"
#include "base/error.h"
#include "exact/cell_order.h"
#include "problem/fit.h"

/* For the region and the scratch memory that orders it. */
enum { BYTES_PER_SPOT = 6, BYTES_PER_CELL = 32 };

static bool list_shapes(struct om_region *region, const struct om_problem *problem,
                        struct om_rectangle box)
{
    const omino_pieces *pieces = region->pieces;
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
        region->stock[piece] = om_can_run_out(problem, region->cell_count, piece)
                                   ? pieces->pieces[piece].stock
                                   : OM_UNLIMITED;
        region->smallest_size = OM_MIN(region->smallest_size, size);
        region->is_limited |= region->stock[piece] != OM_UNLIMITED;
        region->shapes[region->shape_count++] =
            (struct om_region_shape){index, piece, size, offsets};
        for (int k = 0; k < size; k++)
            *offsets++ = shape->cells[k].x + region->stride * shape->cells[k].y;
    }
    return true;
}

omino_status om_region_build(struct om_region *region, const struct om_problem *problem,
                             uint64_t memory, struct om_run *run, omino_error *error)
{
    assert(!problem->overhang && !problem->optional && !problem->laid_count);
    struct om_rectangle box = om_problem_box(problem);
    *region = (struct om_region){problem->target,
                                 problem->pieces,
                                 box.left,
                                 box.top,
                                 box.right - box.left,
                                 box.bottom - box.top,
                                 .cell_count = (int32_t)om_grid_count(problem->target)};
    region->stride = region->width + 1;
    region->spot_count = region->stride * region->height;
    uint64_t bytes = (uint64_t)region->spot_count * BYTES_PER_SPOT +
                     (uint64_t)region->cell_count * BYTES_PER_CELL;
    if (bytes > memory)
        return om_fail(error, OMINO_LIMIT,
                       "out of reach: the target alone takes %.0f MiB, and the limit is %.0f MiB",
                       (double)bytes / (1 << 20), (double)memory / (1 << 20));
    OM_POOL_NEW(&region->pool, region->ranks, region->spot_count);
    OM_POOL_NEW(&region->pool, region->spots, region->cell_count);
    return list_shapes(region, problem, box) && om_order_cells(region, run) ? OMINO_OK
                                                                            : om_no_memory(error);
}
