/* A cover problem as weighted set packing.
 *
 * Items are the cells and the pieces whose stock can run out. An option is a placement with the
 * items that it takes. Its gain is the target cells that it covers less the other cells, so a cover
 * has (target cells - total gain) errors, and only options with a positive gain are of any use. */
#ifndef OM_EXACT_FILL_PACKING_H
#define OM_EXACT_FILL_PACKING_H

#include "problem/problem.h"

struct om_packing_option {
    uint32_t first_item; /* into option_items, where its items stand in rising order */
    uint16_t item_count, overhang;
    int32_t gain;
    struct om_placement placement;
};

struct om_packing_item {
    int32_t room; /* how many options may take it */
    bool is_target;
};

/* Cells come first among the items, in a scan along the grid's shorter side. Start from {0}. */
struct om_packing {
    int target_count, cell_count, item_count, option_count;
    int span; /* the cells of an option are less than this far apart among the items */
    struct om_packing_item *items;
    struct om_packing_option *options;
    uint16_t *option_items;

    int32_t *map, *spots; /* scratch: the grid, and each option's cells on it */
    size_t item_capacity, option_capacity, option_item_capacity, map_capacity, spot_capacity;
};

/* For a problem without least counts or laid pieces, whose prices it ignores. Gives OMINO_OK,
 * OMINO_NO_MEMORY, or OMINO_LIMIT if it is too large. Memory is kept for the next problem. */
omino_status om_packing_build(struct om_packing *packing, const struct om_problem *problem);
void om_packing_release(struct om_packing *packing);

/* The index of the option for a placement, which must have one. */
uint32_t om_packing_find(const struct om_packing *packing, struct om_placement placement);

static inline const uint16_t *om_option_items(const struct om_packing *packing,
                                              const struct om_packing_option *option)
{
    return packing->option_items + option->first_item;
}

#endif
