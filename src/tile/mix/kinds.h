/* Mixes the kinds that share a shape, such as the red and the blue squares of a quilt. */
#ifndef OM_TILE_MIX_KINDS_H
#define OM_TILE_MIX_KINDS_H

#include "base/run.h"
#include "shape/tiling.h"

/* Shares out anew the copies of a finished tiling that do not keep their kinds, within the counts,
 * and gives it its new price. False when memory runs out. */
bool om_mix_kinds(omino_tiling *tiling, struct om_run *run);

#endif
