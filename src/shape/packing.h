/* A packing, stated as a tiling is: only the cells that were drawn as `!` must be covered, and the
 * pieces have least counts. */
#ifndef OM_SHAPE_PACKING_H
#define OM_SHAPE_PACKING_H

#include "shape/grid.h"
#include "shape/pieces.h"

/* These give NULL when memory runs out. */
omino_grid *om_target_for_packing(const omino_grid *target);

/* A piece without a count has one copy. With `takes_all`, a count that is no range is exact.
 * `pieces` may be NULL for the tetrominoes. */
omino_pieces *om_pieces_for_packing(const omino_pieces *pieces, bool takes_all);

/* Each piece with so many copies in stock, all of its first kind, and no least count. */
omino_pieces *om_pieces_with_copies(const omino_pieces *pieces, const int64_t *copies);

/* Gives every kind the price that a piece without one has. */
void om_hide_prices(omino_pieces *pieces);

#endif
