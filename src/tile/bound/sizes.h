/* What the sizes and counts of the pieces say about a number of cells, whatever their layout. */
#ifndef OM_TILE_BOUND_SIZES_H
#define OM_TILE_BOUND_SIZES_H

#include "tile/catalog.h"

struct om_sizes {
    int32_t *copies; /* for each area up to `tabulated`: -1 if no choice of pieces has it */
    int tabulated, gcd;
    int64_t stock_area; /* the cells of all the pieces together, or OM_UNLIMITED */
};

/* For at most `cells` cells. False when memory runs out. */
bool om_sizes_build(struct om_sizes *sizes, const struct om_catalog *catalog, int64_t cells,
                    struct om_pool *pool);

/* False only if no choice of pieces has that area. */
bool om_sizes_allow(const struct om_sizes *sizes, int64_t area);

/* Raises a bound on the errors on `cells` cells to the next number that the sizes allow. */
int64_t om_sizes_raise(const struct om_sizes *sizes, int64_t cells, int64_t bound, bool overhang);

#endif
