/* Parts by colour and kind: what a mosaic may use, and what it did use. */
#ifndef OM_SHAPE_BILL_H
#define OM_SHAPE_BILL_H

#include "shape/grid.h"
#include "shape/pieces.h"

/* Copies of one kind in one colour, at one price. */
struct om_lot {
    int color, kind; /* indices into a palette, and into a piece set's kinds */
    int64_t count;   /* or OM_UNLIMITED */
    int64_t price;   /* of a copy */
};

/* Start from {0}, and release `items` with free(). */
struct om_lots {
    struct om_lot *items;
    size_t count, capacity;
};

/* Adds to the lot of that colour, kind and price, or makes one. They stay in the order of those
 * three. False when memory runs out. */
bool om_lots_add(struct om_lots *lots, struct om_lot lot);

/* Any number of each kind in each of so many colours, at its own price. False when memory runs out.
 */
bool om_list_all_lots(struct om_lots *lots, const omino_pieces *pieces, int colors);

/* What omino_mosaic() adds to a tiling. No lot is empty. */
struct om_bill {
    bool is_poster;
    struct om_lots used;
    struct om_lots left_over; /* of the lots with a count */
    struct om_lots lacking;   /* they would cover the bare cells, in their nearest colours */
    omino_pieces
        *fillers; /* whose kinds those are: the tiling's, and then a single cell; or NULL */
    int64_t stand_ins[OM_MAX_COLORS]; /* bricks: the cells nearest to it that got another colour */
};

/* From the tiling's pieces. They have no counts and no prices. False when memory runs out. */
bool om_add_fillers(struct om_bill *bill, const omino_pieces *pieces);

/* Accepts NULL. */
void om_bill_free(struct om_bill *bill);

#endif
