/* Tiles a target whose cells have colours, so that no piece crosses from one to another. */
#ifndef OM_TILE_MOSAIC_H
#define OM_TILE_MOSAIC_H

#include "base/run.h"
#include "omino/tile.h"

/* Tiles a target without colours, and fills in the whole summary. NULL when memory runs out. */
typedef omino_tiling *om_tile_fn(const omino_grid *target, const omino_tile_options *options,
                                 struct om_run *run);

/* The same for a mosaic, by means of `tile`. `options->pieces` is not NULL. */
omino_status om_tile_mosaic(const omino_grid *target, const omino_tile_options *options,
                            om_tile_fn *tile, struct om_run *run, omino_tiling **out,
                            omino_error *error);

#endif
