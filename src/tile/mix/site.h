/* One task's own copy of a block of the cover, with a margin that it can see but not change. */
#ifndef OM_TILE_MIX_SITE_H
#define OM_TILE_MIX_SITE_H

#include "problem/draft.h"
#include "tile/mix/joints.h"
#include "tile/mix/spread.h"

enum { OM_NO_PIECE = -1 };

struct om_site_cell {
    int16_t piece; /* or OM_NO_PIECE */
    uint16_t shape;
    struct om_cell offset; /* in the shape's box */
};

/* A block owns the pieces that have their anchors in it, and may move those that lie wholly in it.
 */
struct om_mix_block {
    struct om_rectangle box;
    int64_t area;            /* of the pieces that it owns */
    struct om_quota *quotas; /* for each piece */
};

/* Its x and y count from (left, top) of the grid. No piece touches its border. */
struct om_site {
    const struct om_stencils *stencils;
    const omino_grid *target;
    int left, top, width, height;
    struct om_rectangle box; /* the block's */
    struct om_site_cell *cells;
    int *loose, loose_count; /* the cells of the pieces that may move */
    struct om_joints joints;
    struct om_spread spread;
    struct om_random random;
    struct om_pool pool;
};

/* Release `site->pool`, after a failure too. False when memory runs out. */
bool om_site_load(struct om_site *site, const struct om_stencils *stencils,
                  const struct om_draft *draft, const struct om_mix_block *block, uint64_t seed);

/* Writes only the cells of the pieces that may move. */
void om_site_store(const struct om_site *site, struct om_draft *draft);

/* Changes the cells alone. */
void om_site_mark(struct om_site *site, struct om_placement at, bool lays);

static inline struct om_site_cell *om_site_at(const struct om_site *site, int x, int y)
{
    return site->cells + (ptrdiff_t)y * site->width + x;
}

/* The piece on a covered cell. */
static inline struct om_placement om_site_piece(const struct om_site *site, int x, int y)
{
    const struct om_site_cell *cell = om_site_at(site, x, y);
    return (struct om_placement){x - cell->offset.x, y - cell->offset.y, cell->shape};
}

static inline bool om_lies_in(const struct om_stencils *stencils, struct om_placement at,
                              struct om_rectangle box)
{
    const struct om_stencil *it = &stencils->of_shape[at.shape];
    return at.x >= box.left && at.y >= box.top && at.x + it->width <= box.right &&
           at.y + it->height <= box.bottom;
}

#endif
