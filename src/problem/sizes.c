/* The areas that the pieces can add up to, by dynamic programming for bounded subset sum. Beyond
 * the table, an area passes if the sizes' common divisor divides it and the stock is large enough.
 */
#include "problem/sizes.h"

#include "base/bits.h"

enum { MOST_TABULATED = 1 << 14 };

int64_t om_stock_area(const omino_pieces *pieces, const int64_t *stock)
{
    int64_t area = 0;
    for (int piece = 0; piece < pieces->piece_count; piece++)
        area += OM_MIN(stock[piece], INT32_MAX) * om_piece_size(pieces, piece);
    return area;
}

int om_size_unit(const omino_pieces *pieces, const int64_t *stock)
{
    int unit = 0;
    for (int piece = 0; piece < pieces->piece_count; piece++)
        if (stock[piece] > 0)
            unit = (int)om_gcd(unit, om_piece_size(pieces, piece));
    return unit;
}

void om_piece_areas(const omino_pieces *pieces, const int64_t *stock, int most, int32_t *copies)
{
    for (int area = 0; area <= most; area++)
        copies[area] = area ? -1 : 0;
    int64_t stock_of_size[OM_MAX_SHAPE_CELLS + 1] = {0};
    int largest = 0;
    for (int piece = 0; piece < pieces->piece_count; piece++) {
        stock_of_size[om_piece_size(pieces, piece)] += OM_MIN(stock[piece], most);
        largest = OM_MAX(largest, om_piece_size(pieces, piece));
    }
    /* Within a round, copies[area] is the fewest pieces of this size that the area needs. */
    for (int size = 1; size <= largest; size++)
        for (int area = 0; stock_of_size[size] && area <= most; area++) {
            if (copies[area] >= 0)
                copies[area] = 0;
            else if (area >= size && copies[area - size] >= 0 &&
                     copies[area - size] < stock_of_size[size])
                copies[area] = copies[area - size] + 1;
        }
}

bool om_sizes_build(struct om_sizes *sizes, const omino_pieces *pieces, const int64_t *stock,
                    int64_t cells, struct om_pool *pool)
{
    *sizes = (struct om_sizes){.tabulated = (int)OM_MIN(2 * cells, MOST_TABULATED),
                               .gcd = OM_MAX(om_size_unit(pieces, stock), 1),
                               .stock_area = om_stock_area(pieces, stock)};
    if (!OM_POOL_NEW(pool, sizes->copies, sizes->tabulated + 1))
        return false;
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
