/* Lattices of several scales lie over the block, each at a random offset. A copy counts towards the
 * four nodes around it, and more towards the nearer, so the neighbourhoods overlap and have no
 * edges. One more has just the four quarters. Each node costs the square of each class's surplus:
 * its copies there, less the part of all its copies that the area there calls for. So a piece is
 * spread evenly even if its aim is out of reach. The block as a whole costs the square of each
 * piece's distance from its aim, and of each shape's from the mean of its piece's shapes. */
#include "tile/mix/spread.h"

#include "base/bits.h"

#include <math.h>

enum { MOST_NUMBERS = 1 << 20 /* in a lattice */, FEWEST_COPIES = 4 /* for a node */ };

/* Higher weights give a more even floor, but fewer windows can change, so more joints stay long. */
static const float piece_weight = 1.5f, shape_weight = 0.5f, quarter_strength = 2.5f;
static const float aim_weight = 1, rare_weight = 4, turn_weight = 0.2f;

/* A shape that cannot lie must not keep its piece from lying another way. */
static const float most_turn_cost = 6;

/* The mean of the sum of the squares of a copy's four parts. */
static const float own_overlap = 4.0f / 9;

static int piece_of_class(const omino_pieces *pieces, int class)
{
    return class < pieces->piece_count ? class
                                       : pieces->piece_of_shape[class - pieces->piece_count];
}

/* A node speaks for a `part` of the block. */
static void weigh(struct om_spread *spread, struct om_scale *scale, float part, float strength)
{
    const omino_pieces *pieces = spread->stencils->pieces;
    for (int class = 0; class < spread->class_count; class ++) {
        int piece = piece_of_class(pieces, class), turns = pieces->pieces[piece].shape_count;
        bool is_shape = class >= pieces->piece_count;
        float due = part * (float)spread->quotas[piece].aim / (float)(is_shape ? turns : 1);
        float weight = !is_shape ? piece_weight : turns > 1 ? shape_weight : 0;
        scale->weights[class] = 2 * strength * weight / sqrtf(OM_MAX(due, 1));
        spread->rises[class] += own_overlap * scale->weights[class];
    }
}

static float weight_of_aim(const struct om_quota *quota)
{
    return 2 * (aim_weight + rare_weight / (float)OM_MAX(quota->aim, 1));
}

/* `span` starts at a node. Copies beyond it count as if they were on its edge. */
static bool add_scale(struct om_spread *spread, struct om_rectangle span, int shift, float part,
                      float strength, struct om_pool *pool)
{
    int columns = ((span.right - span.left) >> shift) + 2,
        rows = ((span.bottom - span.top) >> shift) + 2;
    size_t numbers = (size_t)columns * rows * (spread->class_count + 1);
    if (numbers > MOST_NUMBERS)
        return true;
    struct om_scale *scale = &spread->scales[spread->scale_count++];
    *scale = (struct om_scale){span, shift, columns};
    if (!OM_POOL_NEW(pool, scale->nodes, numbers) ||
        !OM_POOL_NEW(pool, scale->weights, spread->class_count))
        return false;
    weigh(spread, scale, OM_MIN(part, 1), strength);
    return true;
}

static bool add_scales(struct om_spread *spread, struct om_rectangle box, struct om_random *random,
                       struct om_pool *pool)
{
    int side = OM_MAX(box.right - box.left, box.bottom - box.top);
    for (int shift = 1, step = 2; 2 * step <= side; shift++, step *= 2) {
        if ((float)(step * step) < FEWEST_COPIES * spread->stencils->mean_size)
            continue;
        struct om_rectangle span = box;
        span.left -= (int)om_random_below(random, step);
        span.top -= (int)om_random_below(random, step);
        if (!add_scale(spread, span, shift, (float)(step * step) / spread->area, 1, pool))
            return false;
    }
    /* Four nodes around the middle, which count the quarters. */
    int x = (box.left + box.right) / 2, y = (box.top + box.bottom) / 2;
    return add_scale(spread, (struct om_rectangle){x - 1, y - 1, x + 1, y + 1}, 1, 0.25f,
                     quarter_strength, pool);
}

bool om_spread_build(struct om_spread *spread, const struct om_stencils *stencils,
                     struct om_quota *quotas, struct om_rectangle box, int64_t area,
                     struct om_random *random, struct om_pool *pool)
{
    const omino_pieces *pieces = stencils->pieces;
    int classes = pieces->piece_count + pieces->shape_count;
    *spread = (struct om_spread){stencils, quotas, classes, .area = (float)area};
    OM_POOL_NEW(pool, spread->copies, classes);
    OM_POOL_NEW(pool, spread->costs, classes);
    OM_POOL_NEW(pool, spread->rises, classes);
    if (pool->failed)
        return false;
    for (int piece = 0; piece < pieces->piece_count; piece++)
        spread->rises[piece] = weight_of_aim(&quotas[piece]);
    return add_scales(spread, box, random, pool);
}

struct corners {
    float *nodes[4], parts[4];
};

/* x and y count half cells. */
static inline struct corners corners_at(const struct om_spread *spread,
                                        const struct om_scale *scale, int x, int y)
{
    int shift = scale->shift + 1, step = 1 << shift;
    size_t next = spread->class_count + 1, below = next * scale->columns;
    struct om_rectangle span = scale->span;
    x = OM_MIN(OM_MAX(x, 2 * span.left), 2 * span.right) - 2 * span.left;
    y = OM_MIN(OM_MAX(y, 2 * span.top), 2 * span.bottom) - 2 * span.top;
    float *node = scale->nodes + (y >> shift) * below + (x >> shift) * next,
          half_cell = 1 / (float)step;
    float right = (float)(x & (step - 1)) * half_cell, down = (float)(y & (step - 1)) * half_cell;
    return (struct corners){
        {node, node + next, node + below, node + below + next},
        {(1 - right) * (1 - down), right * (1 - down), (1 - right) * down, right * down}};
}

void om_spread_count(struct om_spread *spread, struct om_placement at, int sign)
{
    const struct om_stencil *it = &spread->stencils->of_shape[at.shape];
    int shape_class = spread->stencils->pieces->piece_count + at.shape;
    spread->copies[it->piece] += sign;
    spread->copies[shape_class] += sign;
    for (int i = 0; i < spread->scale_count; i++) {
        struct corners around =
            corners_at(spread, &spread->scales[i], 2 * at.x + it->width, 2 * at.y + it->height);
        for (int k = 0; k < 4; k++) {
            float part = (float)sign * around.parts[k];
            around.nodes[k][it->piece] += part;
            around.nodes[k][shape_class] += part;
            around.nodes[k][spread->class_count] += part * (float)it->size;
        }
    }
}

static inline float blend(const struct corners *around, int index)
{
    return around->parts[0] * around->nodes[0][index] + around->parts[1] * around->nodes[1][index] +
           around->parts[2] * around->nodes[2][index] + around->parts[3] * around->nodes[3][index];
}

static void quote_block(struct om_spread *spread)
{
    const omino_pieces *pieces = spread->stencils->pieces;
    for (int piece = 0; piece < pieces->piece_count; piece++) {
        const struct om_quota *quota = &spread->quotas[piece];
        int turns = pieces->pieces[piece].shape_count, copies = spread->copies[piece];
        spread->costs[piece] = weight_of_aim(quota) * ((float)(copies - quota->aim) + 0.5f);
        int first = pieces->piece_count + pieces->pieces[piece].first_shape;
        float mean = (float)copies / (float)turns;
        for (int class = first; class < first + turns; class ++) {
            float cost = 2 * turn_weight * ((float)spread->copies[class] - mean);
            spread->costs[class] = OM_MAX(OM_MIN(cost, most_turn_cost), -most_turn_cost);
        }
    }
}

void om_spread_quote(struct om_spread *spread, struct om_rectangle box)
{
    quote_block(spread);
    float *restrict costs = spread->costs;
    for (const struct om_scale *it = spread->scales; it < spread->scales + spread->scale_count;
         it++) {
        struct corners around = corners_at(spread, it, box.left + box.right, box.top + box.bottom);
        float part = blend(&around, spread->class_count) / spread->area;
        for (int class = 0; class < spread->class_count; class ++)
            costs[class] +=
                it->weights[class] * (blend(&around, class) - part * (float)spread->copies[class]);
    }
}
