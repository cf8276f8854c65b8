/* Periodic packings of the plane, as packings of a small torus. */
#ifndef OM_TILE_PLAIN_TORUS_H
#define OM_TILE_PLAIN_TORUS_H

#include "shape/tiling.h"

enum { OM_MOST_TORUS_CELLS = 64, OM_MOST_TORUS_SHAPES = 32 };

/* The plane modulo the steps (width, 0) and (skew, height). Every lattice has one such basis, its
 * Hermite normal form, with 0 <= skew < width. */
struct om_torus {
    int width, height, skew;
};

/* The cell of the torus, in reading order, that a cell of the plane falls on. */
static inline int om_torus_cell(struct om_torus torus, int x, int y)
{
    int column =
        (int)((x + (int64_t)(y / torus.height) * (torus.width - torus.skew)) % torus.width);
    return y % torus.height * torus.width + column;
}

struct om_torus_packing {
    struct om_torus torus;
    int covered, count;
    struct om_placement placements[OM_MOST_TORUS_CELLS];
};

/* Seeks the densest packing of `packing->torus` with at least `needed` cells covered, and lays at
 * most `tries` pieces for that. `covered` is 0 if it finds none. Gives the steps that it took. */
uint64_t om_pack_torus(struct om_torus_packing *packing, const omino_pieces *pieces,
                       const int *shapes, int shape_count, int needed, int tries);

#endif
