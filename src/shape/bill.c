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
