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

/* Prunes `sets`, the options of each cell of the window.
 *
 * What goes wrong in one part never affects another. Where a part has no perfect tiling, its
 * pruning means nothing, and this may notice: the cells that show it are left with no option. */
void om_prune_by_neighbours(struct om_pruner *pruner, uint64_t *sets);

struct om_pruning {
    uint64_t steps; /* that probes took */
    bool is_tight;  /* the window is known to lie in the hard band */
};

/* Goes on by heights and probes. Every connected part of the wanted cells should weigh 0 under the
 * board's fluxes. */
struct om_pruning om_prune_further(struct om_pruner *pruner);

/* Is a cell left with no option? */
bool om_has_dead_end(struct om_pruner *pruner);

#endif
