/* Lays the pieces that a cover wants for their own sake, each on the first place where it fits. */
#ifndef OM_TILE_FIRST_FIT_H
#define OM_TILE_FIRST_FIT_H

#include "base/run.h"
#include "problem/problem.h"

/* The copies that the least counts ask for, and with `takes_rewards` those that have a reward too.
 * It may fall short of them. NULL when memory runs out. */
omino_tiling *om_first_fit(const struct om_problem *problem, bool takes_rewards,
                           struct om_run *run);

#endif
