/* Cools the smoothed relaxation down to a bound. */
#ifndef OM_COSTS_COOLING_H
#define OM_COSTS_COOLING_H

#include "costs/board.h"

struct om_cooling {
    int level; /* each call does twice the work of the last */
    int turns;
    int32_t *warm_duals, *warm_rents;
};

/* It lives in the board's pool, which tells if memory ran out. */
void om_cooling_build(struct om_cooling *cooling, struct om_cost_board *board);

/* Without limits the menu must be written. Raises the bounds as om_bound_costs() does. It leaves
 * the duals and rents of a moderate heat on the board: colder ones favour one optimum of the
 * relaxation, which need not be near any cover. False when memory runs out. */
bool om_cool_down(struct om_cooling *cooling, struct om_cost_board *board, int64_t bare,
                  int64_t *bound);

#endif
