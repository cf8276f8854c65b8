/* How evenly the pieces of a block lie, and what one more copy would cost at some place. */
#ifndef OM_TILE_MIX_SPREAD_H
#define OM_TILE_MIX_SPREAD_H

#include "base/random.h"
#include "shape/tiling.h"
#include "tile/mix/stencils.h"

enum { OM_MOST_SCALES = 12 };

/* What a block should have of one piece. */
struct om_quota {
    int64_t aim, least, most;
    float fine; /* for each copy beyond `least` or `most` */
};

/* A class is a piece, or after those a shape. */
struct om_spread {
    const struct om_stencils *stencils;
    struct om_quota *quotas;
    int class_count, scale_count;
    struct om_scale {
        struct om_rectangle span; /* of a lattice, with 2^shift cells from node to node */
        int shift, columns;
        float *nodes;   /* for each: the copies of each class, and their cells */
        float *weights; /* of each class */
    } scales[OM_MOST_SCALES];
    int *copies;  /* of each class */
    float area;   /* that they cover in the end */
    float *costs; /* of each class's next copy */
    float *rises; /* of those costs, with each copy */
};

/* An empty one, for pieces that will cover `area` cells of a rectangle. It borrows the quotas, and
 * lives in `pool`. False when memory runs out. */
bool om_spread_build(struct om_spread *spread, const struct om_stencils *stencils,
                     struct om_quota *quotas, struct om_rectangle box, int64_t area,
                     struct om_random *random, struct om_pool *pool);

/* `sign` is 1 for a piece that is laid, and -1 for one that is lifted. */
void om_spread_count(struct om_spread *spread, struct om_placement at, int sign);

/* Works out the costs around the middle of a box. */
void om_spread_quote(struct om_spread *spread, struct om_rectangle box);

static inline float om_spread_cost(const struct om_spread *spread, int shape)
{
    int piece = spread->stencils->of_shape[shape].piece, copies = spread->copies[piece];
    const struct om_quota *quota = &spread->quotas[piece];
    return spread->costs[piece] + spread->costs[spread->stencils->pieces->piece_count + shape] +
           quota->fine * (float)((copies >= quota->most) - (copies < quota->least));
}

/* Like om_spread_count(), for a copy on trial at the quoted place. */
static inline void om_spread_try(struct om_spread *spread, int shape, int sign)
{
    int piece = spread->stencils->of_shape[shape].piece;
    int shape_class = spread->stencils->pieces->piece_count + shape;
    spread->copies[piece] += sign;
    spread->costs[piece] += (float)sign * spread->rises[piece];
    spread->costs[shape_class] += (float)sign * spread->rises[shape_class];
}

#endif
