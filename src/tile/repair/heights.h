/* Adds the heights of flux.h to a formula. */
#ifndef OM_TILE_REPAIR_HEIGHTS_H
#define OM_TILE_REPAIR_HEIGHTS_H

#include "tile/repair/formula.h"

/* A corner, in a union-find. Number 0 is unused. */
struct om_height_node {
    int parent; /* itself for a root */
    int level;  /* above the parent */
    int size;
    int height; /* a root's residue, or 0 while it has none */
};

/* Both need the cell's placements encoded, and room in the formula. Joining the corners of all new
 * cells first leaves fewer classes to encode. */
void om_join_known_corners(struct om_formula *formula, const struct om_window_cell *it);
void om_encode_heights(struct om_formula *formula, const struct om_window_cell *it);

#endif
