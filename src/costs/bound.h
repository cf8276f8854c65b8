#ifndef OM_COSTS_BOUND_H
#define OM_COSTS_BOUND_H

#include "costs/board.h"

/* Makes the duals feasible for a menu that is as fresh as the rents. Raises the areas' bounds, and
 * `*bound`, which is on the cost of a cover with so many bare cells or fewer. It proves nothing if
 * the run ends. False when memory runs out. */
bool om_bound_costs(struct om_cost_board *board, int64_t bare, int64_t *bound);

#endif
