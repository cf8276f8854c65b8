/* Mixes neighbouring cells' colours, to show those that a palette lacks. */
#ifndef OM_MOSAIC_DITHER_H
#define OM_MOSAIC_DITHER_H

#include "mosaic/color.h"
#include "mosaic/order.h"

/* The aims for an order: each cell's colour, as far as `choice` can mix it, plus the error that it
 * receives if every cell takes the colour nearest to its aim. NULL when memory runs out; else
 * release them with free(). */
uint32_t *om_dither(const struct om_mosaic_order *order, const struct om_color_choice *choice);

#endif
