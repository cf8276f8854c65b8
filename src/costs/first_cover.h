/* Quick covers, for the search to start from. They take copies from what is spare. */
#ifndef OM_COSTS_FIRST_COVER_H
#define OM_COSTS_FIRST_COVER_H

#include "costs/board.h"

/* Lays on an empty board those pieces of a tiling that fit, each from its cheapest supply. */
void om_lay_tiling(struct om_cost_board *board, const omino_tiling *tiling);

/* On each bare cell in turn, lays the piece that costs least for its size. */
void om_lay_greedily(struct om_cost_board *board);

/* Takes pieces from other supplies, or else lifts them, until the cover keeps the limits. */
void om_lift_excess(struct om_cost_board *board);

#endif
