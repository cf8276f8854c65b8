#include "exact/region.h"

#include "base/bits.h"
#include "base/error.h"
#include "exact/cell_order.h"

/* For the region and the scratch memory that orders it. */
enum { BYTES_PER_SPOT = 6, BYTES_PER_CELL = 32 };

static void find_box(struct om_region *region)
{
    const omino_grid *target = region->target;
    int left = target->width, top = target->height, right = 0, bottom = 0;
    for (int y = 0; y < target->height; y++)
        for (int word = 0; word < target->row_words; word++) {
            uint64_t bits = om_grid_row(target, y)[word];
            if (!bits)
                continue;
            left = OM_MIN(left, 64 * word + om_lowest_bit(bits));
            right = OM_MAX(right, 64 * word + om_bit_length(bits));
            top = OM_MIN(top, y);
            bottom = y + 1;
        }
    region->left = left;
    region->top = top;
    region->width = OM_MAX(right - left, 0);
    region->height = OM_MAX(bottom - top, 0);
    region->stride = region->width + 1;
    region->spot_count = region->stride * region->height;
}

static bool list_shapes(struct om_region *region, const int64_t *given_stock)
{
    const omino_pieces *pieces = region->pieces;
    region->smallest_size = OM_MAX_SHAPE_CELLS;
    size_t cells = 0;
    for (int index = 0; index < pieces->shape_count; index++)
        cells += pieces->shapes[index].cell_count;
    int32_t *offsets;
    OM_POOL_NEW(&region->pool, offsets, cells);
    OM_POOL_NEW(&region->pool, region->shapes, pieces->shape_count);
    OM_POOL_NEW(&region->pool, region->stock, pieces->piece_count);
    if (region->pool.failed)
        return false;
    for (int index = 0; index < pieces->shape_count; index++) {
        const struct om_shape *shape = &pieces->shapes[index];
        int piece = pieces->piece_of_shape[index], size = shape->cell_count;
        int64_t stock = given_stock ? given_stock[piece] : pieces->pieces[piece].stock;
        if (stock == 0 || shape->width > region->width || shape->height > region->height)
            continue;
        region->stock[piece] = stock < region->cell_count / size ? stock : OM_UNLIMITED;
        region->smallest_size = OM_MIN(region->smallest_size, size);
        region->is_limited |= region->stock[piece] != OM_UNLIMITED;
        region->shapes[region->shape_count++] =
            (struct om_region_shape){index, piece, size, offsets};
        for (int k = 0; k < size; k++)
            *offsets++ = shape->cells[k].x + region->stride * shape->cells[k].y;
    }
    return true;
}

omino_status om_region_build(struct om_region *region, const omino_grid *target,
                             const omino_pieces *pieces, const int64_t *stock, uint64_t memory,
                             omino_error *error)
{
    *region = (struct om_region){target, pieces, .cell_count = (int32_t)om_grid_count(target)};
    find_box(region);
    uint64_t bytes = (uint64_t)region->spot_count * BYTES_PER_SPOT +
                     (uint64_t)region->cell_count * BYTES_PER_CELL;
    if (bytes > memory)
        return om_fail(error, OMINO_LIMIT,
                       "out of reach: the target alone takes %.0f MiB, and the limit is %.0f MiB",
                       (double)bytes / (1 << 20), (double)memory / (1 << 20));
    OM_POOL_NEW(&region->pool, region->ranks, region->spot_count);
    OM_POOL_NEW(&region->pool, region->spots, region->cell_count);
    if (!list_shapes(region, stock))
        return om_no_memory(error);
    for (int y = 0; y < region->height; y++)
        for (int x = 0; x < region->stride; x++) {
            bool is_cell =
                x < region->width && om_grid_get(target, region->left + x, region->top + y);
            region->ranks[x + region->stride * y] = is_cell ? 0 : -1;
        }
    return om_order_cells(region) ? OMINO_OK : om_no_memory(error);
}
