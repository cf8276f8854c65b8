#include "format/tiling/saved_mosaic.h"

#include "base/bits.h"
#include "base/memory.h"
#include "format/tiling/usage.h"

void om_saved_mosaic_free(struct om_saved_mosaic *mosaic)
{
    if (!mosaic)
        return;
    omino_pieces_free(mosaic->pieces);
    om_bill_free(mosaic->bill);
    free(mosaic->color_of_number);
    free(mosaic);
}

/* Bills as many of the lot's copies as are still in `unbilled`. */
static bool take_lot(omino_tiling *tiling, const struct om_usage *unbilled, struct om_lot lot)
{
    int64_t *left = &om_usage_row(unbilled, lot.color)[lot.kind];
    lot.count = OM_MIN(lot.count, *left);
    *left -= lot.count;
    tiling->summary.price += lot.count * lot.price;
    return !lot.count || om_lots_add(&tiling->bill->used, lot);
}

/* A file that was edited may lay other pieces than it lists. */
static bool count_used(omino_tiling *tiling, const struct om_lots *listed)
{
    struct om_usage unbilled = om_usage_of(tiling);
    bool has_room = unbilled.counts;
    tiling->summary.price = 0;
    for (size_t i = 0; has_room && i < listed->count; i++)
        has_room = take_lot(tiling, &unbilled, listed->items[i]);
    for (int color = 0; color < unbilled.rows; color++)
        for (int kind = 0; has_room && kind < tiling->pieces->kind_count; kind++) {
            struct om_lot rest = {color, kind, OM_UNLIMITED, tiling->pieces->kinds[kind].price};
            has_room = take_lot(tiling, &unbilled, rest);
        }
    free(unbilled.counts);
    return has_room;
}

static struct om_lots copy_lots(struct om_lots lots)
{
    return (struct om_lots){om_duplicate(lots.items, lots.count, sizeof *lots.items), lots.count,
                            lots.count};
}

static bool restore_bill(omino_tiling *tiling, const struct om_bill *listed)
{
    struct om_bill *bill = tiling->bill = om_duplicate(listed, 1, sizeof *listed);
    if (!bill)
        return false;
    bill->used = (struct om_lots){0};
    bill->left_over = copy_lots(listed->left_over);
    bill->lacking = copy_lots(listed->lacking);
    bill->fillers = om_pieces_copy(listed->fillers);
    return bill->left_over.items && bill->lacking.items && bill->fillers &&
           count_used(tiling, &listed->used);
}

omino_status om_saved_mosaic_to_tiling(const struct om_claim *claim, const omino_grid *target,
                                       omino_tiling **out, omino_error *error)
{
    const struct om_saved_mosaic *mosaic = claim->mosaic;
    OM_TRY(om_claim_to_tiling(claim, target, mosaic->pieces, out, error));
    if (!om_grid_add_colors((*out)->target, &mosaic->palette))
        return om_no_memory(error);
    for (size_t cell = 0; cell < (size_t)claim->width * claim->height; cell++)
        (*out)->target->colors->of_cell[cell] = mosaic->color_of_number[claim->numbers[cell]];
    (*out)->summary.color_error = mosaic->color_error;
    return restore_bill(*out, mosaic->bill) ? OMINO_OK : om_no_memory(error);
}
