/* The default method: the best cover that it can find, with a bound. */
#ifndef OM_TILE_BEST_H
#define OM_TILE_BEST_H

#include "base/run.h"
#include "omino/tile.h"

/* `options->pieces` is not NULL, and its shapes have fewer than OM_MAX_OPTIONS cells in all. Gives
 * a finished tiling, or NULL when memory runs out. */
omino_tiling *om_tile_best(const omino_grid *target, const omino_tile_options *options,
                           struct om_run *run);

#endif
