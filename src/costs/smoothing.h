#ifndef OM_COSTS_SMOOTHING_H
#define OM_COSTS_SMOOTHING_H

#include "costs/board.h"

struct om_smoothing {
    double heat; /* the loss that halves a placement's weight */
    int sweeps;  /* of each block */
    int turn;    /* counts the calls */
};

/* Moves the duals, and then the rents, towards the optimum of the relaxation at that heat. False
 * when memory runs out. */
bool om_smooth(struct om_cost_board *board, struct om_smoothing smoothing);

#endif
