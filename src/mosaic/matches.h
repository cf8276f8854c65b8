/* How well each colour of a mosaic suits each cell. */
#ifndef OM_MOSAIC_MATCHES_H
#define OM_MOSAIC_MATCHES_H

#include "base/run.h"
#include "mosaic/color.h"
#include "mosaic/order.h"

/* A stain is how much further a colour is from a cell than the nearest in stock. */
struct om_matches {
    const struct om_mosaic_order *order;
    struct om_swatches swatches;
    struct om_color_choice at_hand;
    struct om_swatches in_stock; /* of those */
    uint8_t *nearest;            /* each cell's, among all colours */
    uint8_t *nearest_in_stock;
    double *least;      /* the difference from that */
    uint16_t *stains;   /* as in costs/costs.h, or NULL */
    int64_t rounded_up; /* the cells with a stain that is above the truth, by less than 1 */
};

/* These give false when memory runs out. No limit of the run cuts them short. */
bool om_find_nearest(struct om_matches *matches, const struct om_mosaic_order *order,
                     struct om_run *run);
bool om_find_stains(struct om_matches *matches, struct om_run *run);

void om_matches_release(struct om_matches *matches);

#endif
