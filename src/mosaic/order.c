#include "mosaic/order.h"

#include "base/bits.h"

#include <string.h>

void om_cells_in_stock(const struct om_mosaic_order *order, int64_t *cells)
{
    memset(cells, 0, OM_MAX_COLORS * sizeof *cells);
    for (size_t i = 0; i < order->lots->count; i++) {
        struct om_lot lot = order->lots->items[i];
        const struct om_kind *kind = &order->pieces->kinds[lot.kind];
        int64_t copies = OM_MIN(OM_MIN(lot.count, kind->stock), OM_MAX_MOSAIC_CELLS);
        cells[lot.color] += copies * om_piece_size(order->pieces, kind->piece);
    }
}

struct om_color_choice om_colors_at_hand(const struct om_mosaic_order *order)
{
    int64_t cells[OM_MAX_COLORS], total = 0;
    om_cells_in_stock(order, cells);
    for (int color = 0; color < order->palette->count; color++)
        total += cells[color];
    struct om_color_choice choice = {0};
    for (int color = 0; color < order->palette->count; color++)
        if (cells[color] || !total)
            choice.indices[choice.count++] = color;
    return choice;
}
