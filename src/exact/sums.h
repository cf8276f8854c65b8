/* What pieces can add up to, wherever they lie. `stock` has an entry for each piece. */
#ifndef OM_EXACT_SUMS_H
#define OM_EXACT_SUMS_H

#include "shape/grid.h"
#include "shape/pieces.h"

enum { OM_MAX_MOMENT_CELLS = 4096 };

static inline int om_piece_size(const omino_pieces *pieces, int piece)
{
    return pieces->shapes[pieces->pieces[piece].first_shape].cell_count;
}

/* The area of all the pieces; with unlimited ones, more than any target has. */
int64_t om_stock_area(const omino_pieces *pieces, const int64_t *stock);

/* For each area from 0 to `most`, sets copies[area] to -1 unless some pieces have that area. */
void om_piece_areas(const omino_pieces *pieces, const int64_t *stock, int most, int32_t *copies);

/* False proves that no perfect tiling exists: no choice of pieces has the target's area and its
 * sums of x and of y. Targets of more than OM_MAX_MOMENT_CELLS cells pass untested. */
bool om_moments_agree(const omino_grid *target, const omino_pieces *pieces, const int64_t *stock);

#endif
