#include "tile/bound/sizes.h"

#include "base/bits.h"
#include "exact/sums.h"
#include "tile/cover/stock.h"

enum { MOST_TABULATED = 1 << 14 };

bool om_sizes_build(struct om_sizes *sizes, const struct om_catalog *catalog, int64_t cells,
                    struct om_pool *pool)
{
    const omino_pieces *pieces = catalog->pieces;
    *sizes = (struct om_sizes){.tabulated = (int)OM_MIN(2 * cells, MOST_TABULATED),
                               .gcd = OM_MAX(catalog->size_gcd, 1),
                               .stock_area = om_area_in_stock(pieces)};
    int64_t *stock;
    OM_POOL_NEW(pool, stock, pieces->piece_count);
    OM_POOL_NEW(pool, sizes->copies, sizes->tabulated + 1);
    if (pool->failed)
        return false;
    for (int piece = 0; piece < pieces->piece_count; piece++)
        stock[piece] = pieces->pieces[piece].stock;
    om_piece_areas(pieces, stock, sizes->tabulated, sizes->copies);
    return true;
}

bool om_sizes_allow(const struct om_sizes *sizes, int64_t area)
{
    if (area <= sizes->tabulated)
        return sizes->copies[area] >= 0;
    return area % sizes->gcd == 0 && area <= sizes->stock_area;
}

/* The pieces' area is cells - missing + excess, so each error moves it by one, up or down. */
int64_t om_sizes_raise(const struct om_sizes *sizes, int64_t cells, int64_t bound, bool overhang)
{
    for (int64_t errors = OM_MAX(bound, cells - OM_MIN(sizes->stock_area, cells)); errors < cells;
         errors++)
        for (int64_t excess = 0; excess <= (overhang ? errors : 0); excess++)
            if (om_sizes_allow(sizes, cells - errors + 2 * excess))
                return errors;
    return cells;
}
