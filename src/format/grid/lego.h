/* The solid colours of LEGO's bricks, and BrickLink's numbers for them. */
#ifndef OM_FORMAT_GRID_LEGO_H
#define OM_FORMAT_GRID_LEGO_H

#include "shape/grid.h"

/* With names and ids. */
void om_lego_palette(struct om_palette *palette);

/* A colour's id: the one that its file gave, or else that of its name, or else that of its value.
 * 0 if it has none. */
int om_bricklink_color(const struct om_palette *palette, int index);

#endif
