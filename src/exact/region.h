/* A target and its pieces, laid out for counting: the cells are split into connected parts, and
 * put in the order in which every method covers them. */
#ifndef OM_EXACT_REGION_H
#define OM_EXACT_REGION_H

#include "base/memory.h"
#include "base/run.h"
#include "problem/problem.h"

#include <assert.h>

/* Cell (x, y) of the target's bounding box is the spot x + stride * y. A wall follows each row, and
 * shapes are connected, so one that would stick out at a side lies on a wall. */
struct om_region {
    const omino_grid *target;
    const omino_pieces *pieces;
    int left, top, width, height, stride;
    int32_t spot_count, cell_count, part_count;
    int32_t *spots;       /* of the cells, in order: part after part, the smallest first */
    int32_t *ranks;       /* for each spot, its place in that order, or -1 */
    int32_t *part_starts; /* part p has the ranks part_starts[p] .. part_starts[p + 1] - 1 */

    int64_t *stock;    /* for each piece; OM_UNLIMITED if the target has no room for more */
    bool is_limited;   /* some piece can run out */
    int shape_count;   /* of those that are in stock and fit the box */
    int smallest_size; /* of those */
    struct om_region_shape {
        int index, piece, size;
        const int32_t *offsets; /* of its cells from its box's corner, in rising order */
    } * shapes;
    struct om_pool pool;
};

/* A shape of the region, with the corner of its box on a spot. */
struct om_laid_shape {
    int32_t shape, corner;
};

/* For the perfect tilings of a problem without overhang, optional cells or laid pieces. Borrows its
 * target and pieces. Gives OMINO_LIMIT if it would take more than `memory` bytes. Release it with
 * om_pool_release(&region->pool), after a failure too. */
omino_status om_region_build(struct om_region *region, const struct om_problem *problem,
                             uint64_t memory, struct om_run *run, omino_error *error);

static inline int32_t om_region_most_pieces(const struct om_region *region)
{
    return region->cell_count / region->smallest_size;
}

static inline struct om_placement om_region_placement(const struct om_region *region,
                                                      struct om_laid_shape laid)
{
    assert(laid.shape < region->shape_count && laid.corner >= 0);
    return (struct om_placement){region->left + laid.corner % region->stride,
                                 region->top + laid.corner / region->stride,
                                 region->shapes[laid.shape].index};
}

/* Do all of the shape's cells lie on spots, if not on cells? */
static inline bool om_region_holds(const struct om_region *region,
                                   const struct om_region_shape *shape, int32_t corner)
{
    return corner >= 0 && corner + shape->offsets[shape->size - 1] < region->spot_count;
}

/* The four neighbours of a spot, with -1 for those that are no cells. */
static inline void om_region_neighbours(const struct om_region *region, int32_t spot,
                                        int32_t neighbours[4])
{
    const int32_t steps[4] = {-1, 1, -region->stride, region->stride};
    for (int side = 0; side < 4; side++) {
        int32_t next = spot + steps[side];
        bool is_cell = next >= 0 && next < region->spot_count && region->ranks[next] >= 0;
        neighbours[side] = is_cell ? next : -1;
    }
}

#endif
