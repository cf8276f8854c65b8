/* What a mosaic is to show, and what it may be made of. */
#ifndef OM_MOSAIC_ORDER_H
#define OM_MOSAIC_ORDER_H

#include "costs/costs.h"
#include "mosaic/color.h"

enum { OM_MAX_MOSAIC_CELLS = 1 << 21, OM_MAX_LOTS = 1 << 15 };

/* It is within the limits of costs/costs.h too, and borrows all that it points to. */
struct om_mosaic_order {
    const omino_grid *target; /* the opaque cells, of which there is one at least; no colours */
    const uint32_t *shown;    /* 0xRRGGBB for each cell of the grid: what `color_error` is from */
    const uint32_t *aims; /* what colours are chosen by: `shown` itself, unless it is dithered */
    const struct om_palette *palette;
    const omino_pieces *pieces; /* without least counts. All colours share the stock of a kind */
    const struct om_lots *lots; /* all that may be used. Some may be empty, and so may the list */
    bool is_poster;
};

static inline size_t om_order_cells(const struct om_mosaic_order *order)
{
    return (size_t)order->target->width * order->target->height;
}

/* For each of OM_MAX_COLORS: the cells of all its lots, or at least as many as any target has. */
void om_cells_in_stock(const struct om_mosaic_order *order, int64_t *cells);

/* The colours of which some piece is in stock. If there are none, all will serve alike. */
struct om_color_choice om_colors_at_hand(const struct om_mosaic_order *order);

#endif
