/* What the sizes and counts of the pieces say about a number of cells, whatever their layout.
 * `stock` has an entry for each piece. */
#ifndef OM_PROBLEM_SIZES_H
#define OM_PROBLEM_SIZES_H

#include "base/memory.h"
#include "shape/pieces.h"

/* The cells of all the pieces together; with unlimited ones, more than any grid has. */
int64_t om_stock_area(const omino_pieces *pieces, const int64_t *stock);

/* The greatest common divisor of the sizes in stock; 0 if there is none. */
int om_size_unit(const omino_pieces *pieces, const int64_t *stock);

/* For each area from 0 to `most`, sets copies[area] to -1 unless some pieces have that area. */
void om_piece_areas(const omino_pieces *pieces, const int64_t *stock, int most, int32_t *copies);

struct om_sizes {
    int32_t *copies; /* from om_piece_areas(), up to `tabulated` */
    int tabulated, gcd;
    int64_t stock_area;
};

/* For at most `cells` cells. False when memory runs out. */
bool om_sizes_build(struct om_sizes *sizes, const omino_pieces *pieces, const int64_t *stock,
                    int64_t cells, struct om_pool *pool);

/* False only if no choice of pieces has that area. */
bool om_sizes_allow(const struct om_sizes *sizes, int64_t area);

/* Raises a bound on the errors on `cells` cells to the next number that the sizes allow. It holds
 * only where no cell is optional. */
int64_t om_sizes_raise(const struct om_sizes *sizes, int64_t cells, int64_t bound, bool overhang);

#endif
