/* The few colours of a palette that suit a picture best. */
#ifndef OM_MOSAIC_BEST_COLORS_H
#define OM_MOSAIC_BEST_COLORS_H

#include "mosaic/color.h"
#include "mosaic/order.h"

/* Narrows `choice` to the `wanted` colours with the least sum of differences over the cells that it
 * finds, as far as the order's lots, if it has any, can cover them. False when memory runs out. */
bool om_keep_best_colors(const struct om_mosaic_order *order, int wanted,
                         struct om_color_choice *choice);

#endif
