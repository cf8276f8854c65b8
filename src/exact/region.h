/* A target and its pieces, laid out for counting: the cells are split into connected parts, and
 * put in the order in which every method covers them.
 *
 * The methods know only perfect tilings. So a cell that stays bare takes a filler: one more piece,
 * of a single cell. A gap lies on an optional cell, and a hole on another, where it is an error. */
#ifndef OM_EXACT_REGION_H
#define OM_EXACT_REGION_H

#include "base/memory.h"
#include "base/run.h"
#include "problem/problem.h"

#include <assert.h>

enum om_filler_kind { OM_NO_FILLER, OM_GAP, OM_HOLE };

/* Cell (x, y) of the target's bounding box is the spot x + stride * y. A wall follows each row, and
 * shapes are connected, so one that would stick out at a side lies on a wall. */
struct om_region {
    const omino_grid *target;   /* with the optional cells */
    const omino_pieces *pieces; /* with the fillers, which come last */
    int left, top, width, height, stride;
    int32_t spot_count, cell_count, part_count;
    int32_t *spots;       /* of the cells, in order: part after part, the smallest first */
    int32_t *ranks;       /* for each spot, its place in that order, or -1 */
    int32_t *part_starts; /* part p has the ranks part_starts[p] .. part_starts[p + 1] - 1 */

    int64_t *stock;        /* for each piece; OM_UNLIMITED if the target has no room for more */
    bool is_limited;       /* some piece can run out */
    int64_t *surplus;      /* for each piece, the most that may be left; NULL if any number may */
    int64_t owed_area;     /* of the copies beyond those */
    uint8_t *is_optional;  /* for each spot; NULL if no cell is, or all are */
    bool joins_at_corners; /* so a piece may lie on two parts, or reach into a pocket */
    int shape_count;       /* of those that are in stock and fit the box */
    int smallest_size;     /* of those */
    struct om_region_shape {
        int index, piece, size;
        enum om_filler_kind filler;
        const int32_t *offsets; /* of its cells from its box's corner, in rising order */
    } * shapes;
    omino_grid *own_target;
    omino_pieces *own_pieces;
    struct om_pool pool;
};

/* A shape of the region, with the corner of its box on a spot. */
struct om_laid_shape {
    int32_t shape, corner;
};

struct om_region_limits {
    uint64_t memory; /* in bytes */
    int64_t holes;
};

/* For the covers of a problem that do not overhang. It has no laid pieces, and its target and
 * pieces are borrowed. Gives OMINO_LIMIT if it would take too much memory. Release it after a
 * failure too. */
omino_status om_region_build(struct om_region *region, const struct om_problem *problem,
                             struct om_region_limits limits, struct om_run *run,
                             omino_error *error);
void om_region_release(struct om_region *region);

/* The problem's cover that a tiling of its region stands for. NULL when memory runs out. */
omino_tiling *om_region_cover(const struct om_region *region, const struct om_problem *problem,
                              const struct om_laid_shape *laid, int32_t count);

/* May a filler lie on that cell? True for any other shape. */
static inline bool om_region_admits(const struct om_region *region,
                                    const struct om_region_shape *shape, int32_t corner)
{
    return !shape->filler || !region->is_optional ||
           region->is_optional[corner] == (shape->filler == OM_GAP);
}

/* Is a bare cell whose neighbours are all covered a dead end? */
static inline bool om_region_has_pockets(const struct om_region *region)
{
    return region->smallest_size > 1 && !region->joins_at_corners;
}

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
