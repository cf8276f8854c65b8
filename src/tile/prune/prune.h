/* Drops placements that no perfect tiling uses, within one window of the grid. */
#ifndef OM_TILE_PRUNE_PRUNE_H
#define OM_TILE_PRUNE_PRUNE_H

#include "tile/prune/planes.h"

struct om_pruner;

/* For each option, and each side: the neighbour's options that can lie beside it, or are the same
 * placement. NULL when memory runs out. */
uint64_t *om_prune_build_table(const struct om_catalog *catalog, struct om_pool *pool);

/* Scratch for the windows of `planes`. NULL when memory runs out. */
struct om_pruner *om_pruner_new(struct om_tile_board *board, const uint64_t *table,
                                struct om_planes *planes, struct om_pool *pool);

/* Prunes `sets`, the options of each cell of the window. Every connected part of the wanted cells
 * should weigh 0 under the board's fluxes. Gives the steps that probes took.
 *
 * What goes wrong in one part never affects another. Where a part has no perfect tiling, its
 * pruning means nothing, and this may notice: the cells that show it are left with no option. */
uint64_t om_prune(struct om_pruner *pruner, uint64_t *sets);

#endif
