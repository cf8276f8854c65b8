/* Makes a cover look random: every piece is spread evenly, and long straight joints are few. */
#ifndef OM_TILE_MIX_MIX_H
#define OM_TILE_MIX_MIX_H

#include "base/run.h"
#include "problem/problem.h"

/* About how many steps it takes on so many cells. */
uint64_t om_mix_steps(int64_t cells);

/* Lays the pieces of a cover that keeps the problem's counts anew, on the same cells. Of its
 * summary only `pieces`, `price` and `stopped` change. It takes about the run's work at most. False
 * when memory runs out. */
bool om_mix(const struct om_problem *problem, omino_tiling *cover, struct om_run *run);

#endif
