/* The coursework's classic methods: greedy scans, backtracking, and the selector between them. */
#ifndef OM_TILE_CLASSIC_CLASSIC_H
#define OM_TILE_CLASSIC_CLASSIC_H

#include "base/run.h"
#include "omino/tile.h"

/* `options->pieces` is not NULL. Gives a finished tiling whose `stopped` says whether a limit ended
 * the search, and whose `lower_bound` is 1 if it proved that no perfect tiling exists. NULL when
 * memory runs out. */
omino_tiling *om_tile_classic(const omino_grid *target, const omino_tile_options *options,
                              struct om_run *run);

#endif
