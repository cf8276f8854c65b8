/* A packing, stated as a tiling is: only the cells that were drawn as `!` must be covered, and the
 * pieces have least counts. */
#ifndef OM_SHAPE_PACKING_H
#define OM_SHAPE_PACKING_H

#include "shape/grid.h"
#include "shape/pieces.h"

/* Both give NULL when memory runs out. */
omino_grid *om_target_for_packing(const omino_grid *target);

/* A piece without a count has one copy. With `takes_all`, a count that is no range is exact.
 * `pieces` may be NULL for the tetrominoes. */
omino_pieces *om_pieces_for_packing(const omino_pieces *pieces, bool takes_all);

#endif
