#ifndef OM_COSTS_SOFT_PASSES_H
#define OM_COSTS_SOFT_PASSES_H

#include "costs/strips.h"

struct om_soft_goal {
    int passes;
    int64_t bare,
        fewest_bare; /* the cells that the incumbent leaves bare, and that all covers must */
};

/* Shakes up the cover of a board with limits. It keeps them in the end, but may be worse than it
 * was. False when memory runs out. */
bool om_take_soft_passes(struct om_strips *strips, struct om_cost_board *board,
                         struct om_soft_goal goal);

#endif
