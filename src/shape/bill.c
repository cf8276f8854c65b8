#include "shape/bill.h"

#include "base/bits.h"
#include "base/memory.h"

#include <string.h>

static int64_t compare_lots(struct om_lot a, struct om_lot b)
{
    return a.color != b.color ? a.color - b.color
           : a.kind != b.kind ? a.kind - b.kind
                              : a.price - b.price;
}

bool om_lots_add(struct om_lots *lots, struct om_lot lot)
{
    size_t place = 0;
    for (size_t end = lots->count; place < end;) {
        size_t middle = (place + end) / 2;
        if (compare_lots(lots->items[middle], lot) < 0)
            place = middle + 1;
        else
            end = middle;
    }
    if (place < lots->count && !compare_lots(lots->items[place], lot)) {
        int64_t *count = &lots->items[place].count;
        *count += OM_MIN(lot.count, OM_UNLIMITED - *count);
        return true;
    }
    if (!OM_RESERVE(lots->items, lots->capacity, lots->count + 1))
        return false;
    memmove(lots->items + place + 1, lots->items + place, (lots->count++ - place) * sizeof lot);
    lots->items[place] = lot;
    return true;
}

bool om_list_all_lots(struct om_lots *lots, const omino_pieces *pieces, int colors)
{
    for (int color = 0; color < colors; color++)
        for (int kind = 0; kind < pieces->kind_count; kind++)
            if (!om_lots_add(lots,
                             (struct om_lot){color, kind, OM_UNLIMITED, pieces->kinds[kind].price}))
                return false;
    return true;
}

bool om_add_fillers(struct om_bill *bill, const omino_pieces *pieces)
{
    struct om_shape single = om_shape_from_drawing("#");
    omino_pieces *fillers = bill->fillers = om_pieces_copy(pieces);
    if (!fillers || (om_pieces_find_shape(fillers, &single) < 0 &&
                     !om_pieces_add(fillers, "1x1", OM_UNLIMITED, OM_FREE, &single, 1)))
        return false;
    for (int kind = 0; kind < fillers->kind_count; kind++) {
        fillers->kinds[kind].stock = OM_UNLIMITED;
        fillers->kinds[kind].price = OMINO_PRICE_UNIT;
    }
    om_pieces_add_up_stock(fillers);
    return true;
}

void om_bill_free(struct om_bill *bill)
{
    if (!bill)
        return;
    free(bill->used.items);
    free(bill->left_over.items);
    free(bill->lacking.items);
    omino_pieces_free(bill->fillers);
    free(bill);
}
