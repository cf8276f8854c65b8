/* What a mosaic is to show, and what it may be made of. */
#ifndef OM_MOSAIC_ORDER_H
#define OM_MOSAIC_ORDER_H

#include "base/bits.h"
#include "costs/costs.h"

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

/* The most that can be taken from a lot. */
static inline int64_t om_copies_in(const struct om_mosaic_order *order, size_t lot)
{
    const struct om_lot *it = &order->lots->items[lot];
    return OM_MIN(it->count, order->pieces->kinds[it->kind].stock);
}

#endif
