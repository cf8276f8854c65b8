#include "tile/mix/stencils.h"

#include "base/bits.h"

static bool make_stencil(struct om_stencils *stencils, int index, struct om_pool *pool)
{
    const struct om_shape *shape = &stencils->pieces->shapes[index];
    struct om_stencil *it = &stencils->of_shape[index];
    *it = (struct om_stencil){shape->width, shape->height, shape->cell_count,
                              stencils->pieces->piece_of_shape[index], shape->cells[0].x};
    if (!OM_POOL_NEW(pool, it->rows, it->height + OM_HEAD_ROWS) ||
        !OM_POOL_NEW(pool, it->columns, it->width))
        return false;
    for (const struct om_cell *cell = shape->cells; cell < shape->cells + it->size; cell++) {
        it->rows[cell->y] |= UINT64_C(1) << cell->x;
        it->columns[cell->x] |= UINT64_C(1) << cell->y;
    }
    stencils->heads[index] =
        om_is_in_stock(stencils->pieces, index) ? om_head_at(it->rows, it->anchor) : UINT64_MAX;
    stencils->longest_side = OM_MAX(stencils->longest_side, OM_MAX(it->width, it->height));
    return true;
}

bool om_stencils_build(struct om_stencils *stencils, const omino_pieces *pieces,
                       const int64_t *aims, struct om_pool *pool)
{
    *stencils = (struct om_stencils){pieces};
    if (!OM_POOL_NEW(pool, stencils->of_shape, pieces->shape_count) ||
        !OM_POOL_NEW(pool, stencils->heads, pieces->shape_count))
        return false;
    for (int shape = 0; shape < pieces->shape_count; shape++)
        if (!make_stencil(stencils, shape, pool))
            return false;
    int64_t copies = 0, sides = 0, cells = 0;
    for (int piece = 0; piece < pieces->piece_count; piece++) {
        const struct om_stencil *it = &stencils->of_shape[pieces->pieces[piece].first_shape];
        copies += aims[piece];
        sides += aims[piece] * OM_MAX(it->width, it->height);
        cells += aims[piece] * it->size;
    }
    stencils->mean_side = copies ? (float)sides / (float)copies : 1;
    stencils->mean_size = copies ? (float)cells / (float)copies : 1;
    return true;
}
