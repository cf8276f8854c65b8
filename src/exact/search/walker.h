/* A board on which shapes are laid and lifted, always on the first bare cell of a region's order.
 * It takes any target and any pieces. */
#ifndef OM_EXACT_SEARCH_WALKER_H
#define OM_EXACT_SEARCH_WALKER_H

#include "exact/region.h"

/* What the walkers of one region share. Start from {0}; the tables go into the region's pool. */
struct om_walker_tables {
    const struct om_region *region;
    /* For each set of bare neighbours of a cell, the ways to cover it that need no others. */
    struct om_anchor *anchors[16];
    int32_t anchor_counts[16];
    int32_t *areas; /* from om_piece_areas(), up to pocket_limit */
    int pocket_limit;
};

/* False when memory runs out. */
bool om_walker_tables_build(struct om_walker_tables *tables, struct om_region *region);

struct om_walker {
    const struct om_walker_tables *tables;
    uint8_t *bare;  /* for each spot, 1 if it is a cell that is still bare */
    int64_t *stock; /* left of each piece */
    int32_t bare_count;
    int64_t owed_area; /* of the copies that the least counts still ask for */
    int32_t *queue;
};

/* Where a walk stands at one cell. Start from {rank}. */
struct om_walker_choice {
    int32_t rank, next_anchor;
    struct om_laid_shape laid;
};

/* An empty board, with its memory in `pool`. False when memory runs out. */
bool om_walker_start(struct om_walker *walker, const struct om_walker_tables *tables,
                     struct om_pool *pool);

/* Is the piece in stock, are the cells bare, and does it leave room for the least counts? */
bool om_walker_fits(const struct om_walker *walker, struct om_laid_shape laid);
void om_walker_lay(struct om_walker *walker, struct om_laid_shape laid);
void om_walker_lift(struct om_walker *walker, struct om_laid_shape laid);

/* Does a shape that was just laid cut off a pocket of an area that no pieces add up to? */
bool om_walker_is_stuck(struct om_walker *walker, struct om_laid_shape laid);

/* The choice at the first bare cell from `rank` on. There must be one. */
struct om_walker_choice om_walker_choice(const struct om_walker *walker, int32_t rank);

/* Lays the choice's next shape that fits and is not stuck; false if there is none. Shapes come in
 * the region's order, and the corners of one shape in falling order. */
bool om_walker_lay_next(struct om_walker *walker, struct om_walker_choice *choice);

#endif
