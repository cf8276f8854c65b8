/* The peel's first try at a bare cell: a piece that fits without lifting another. */
#ifndef OM_TILE_COVER_SNUG_H
#define OM_TILE_COVER_SNUG_H

#include "tile/blocks.h"

/* Scratch for one thread. */
struct om_snug {
    struct om_tile_board *board;
    const struct om_catalog *catalog;
    uint64_t *free_options;
    int *scores; /* of each near cell */
    int cell, best;
    uint64_t noise;
    const int64_t *stock;
};

bool om_snug_build(struct om_snug *snug, struct om_tile_board *board, struct om_pool *pool);

/* Lays the piece on bare target cells that leaves the tidiest outline; false if none fits. */
bool om_lay_snugly(struct om_snug *snug, struct om_block *block, int cell);

#endif
