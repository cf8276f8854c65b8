/* An argument from the sums of the cells' coordinates. `stock` has an entry for each piece. */
#ifndef OM_PROBLEM_MOMENTS_H
#define OM_PROBLEM_MOMENTS_H

#include "shape/grid.h"
#include "shape/pieces.h"

enum { OM_MAX_MOMENT_CELLS = 4096 };

/* False proves that no perfect tiling exists: no choice of pieces has the target's area and its
 * sums of x and of y. Targets of more than OM_MAX_MOMENT_CELLS cells pass untested. */
bool om_moments_agree(const omino_grid *target, const omino_pieces *pieces, const int64_t *stock);

/* About how many steps that takes on a target of `cells` cells. */
uint64_t om_moments_steps(int64_t cells, const omino_pieces *pieces, const int64_t *stock);

#endif
