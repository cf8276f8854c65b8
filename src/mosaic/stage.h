/* One of the cost problems that make a mosaic, with its search. */
#ifndef OM_MOSAIC_STAGE_H
#define OM_MOSAIC_STAGE_H

#include "costs/search.h"
#include "costs/statement.h"
#include "mosaic/matches.h"

/* Start from {0}. It must not move once it has started. */
struct om_stage {
    const struct om_lots *lots; /* NULL until it has started */
    struct om_cost_statement statement;
    struct om_cost_search search;
    omino_grid *target; /* its own, if it prices another's cover */
    uint64_t steps;
};

/* Each starts with a greedy cover, and gives false when memory runs out. */

/* Seeks the lowest price, with each cell in a given colour. */
bool om_start_nearest_stage(struct om_stage *stage, const struct om_mosaic_order *order,
                            const uint8_t *nearest, struct om_run *run);

/* Seeks the least sum of stains. */
bool om_start_color_stage(struct om_stage *stage, const struct om_matches *matches,
                          struct om_run *run);

/* Seeks the lowest price for the cells and colours of another stage's cover, and starts from it. */
bool om_start_price_stage(struct om_stage *stage, const struct om_stage *colored,
                          struct om_run *run);

void om_stage_release(struct om_stage *stage);

/* Its cover of the order's target. Covered cells have their pieces' colours, and the others their
 * nearest. NULL when memory runs out. */
omino_tiling *om_stage_tiling(const struct om_stage *stage, const struct om_matches *matches);

/* Adds the lots of its cover. False when memory runs out. */
bool om_add_used_lots(const struct om_stage *stage, struct om_lots *used);

#endif
