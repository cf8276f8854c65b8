/* The state of the pruning in one window, and the rule on neighbours, which the others build on. */
#ifndef OM_TILE_PRUNE_PRUNER_H
#define OM_TILE_PRUNE_PRUNER_H

#include "tile/prune/prune.h"

#include <string.h>

/* Cells with more hardly ever rule out a neighbour's. */
enum { OM_MOST_OPTIONS_TO_CLASH = 12 };

/* A probe ends when it has dropped so many placements. */
enum { OM_LONGEST_TRAIL = 4096 };

struct om_open_cell {
    int cell;
    uint8_t weight_to_left; /* modulo the modulus */
    uint8_t own_corners;    /* see corner_node() */
    uint8_t colour;
};

struct om_dropped {
    int anchor, first;
};

/* Of the certain cells: all, those with a choice, and those with no option. */
struct om_census {
    int certain, open, dead;
};

struct om_pruner {
    struct om_tile_board *board;
    const struct om_catalog *catalog;
    const struct om_flux *flux; /* whose heights are in `classes` */
    const struct om_planes *planes;
    struct om_pool *pool;
    const uint64_t *beside;
    uint64_t *sets, *scratch;
    int side_offsets[OM_SIDES];
    int64_t dropped;
    uint64_t steps;
    struct om_census census;

    int *queue, queue_length;
    bool *may_queue; /* a certain cell that is not in the queue */

    struct om_open_cell *open; /* the cells whose corners are not yet all in one class */
    int open_count;
    int32_t *classes; /* parent << LEVEL_BITS | height above it; a root has minus its size */

    uint64_t *pairs; /* open addressing: two classes << 8 | the rises left between them */
    int pair_bits, pair_count;

    int probe_depth;
    struct om_dropped *trail, *trail_end; /* what a probe has dropped; no end outside a probe */
};

OM_ALWAYS_INLINE uint64_t *om_set_at(const struct om_pruner *pruner, int cell,
                                     struct om_dimensions dimensions)
{
    return pruner->sets + (ptrdiff_t)cell * dimensions.words;
}

OM_ALWAYS_INLINE void om_drop_placement(struct om_pruner *pruner, int cell, int option,
                                        struct om_dimensions dimensions)
{
    const struct om_option *it = &pruner->catalog->options[option];
    const int *offsets = pruner->planes->offsets;
    int anchor = cell - offsets[option], first = it->first, length = pruner->queue_length;
#pragma GCC unroll 4
    for (int k = 0, size = OM_SIZE_OF(dimensions, it); k < size; k++) {
        int other = anchor + offsets[first + k];
        om_set_remove(om_set_at(pruner, other, dimensions), first + k);
        pruner->queue[length] = other;
        length += pruner->may_queue[other];
        pruner->may_queue[other] = false;
    }
    pruner->queue_length = length;
    if (pruner->trail_end)
        *pruner->trail_end++ = (struct om_dropped){anchor, first};
    else
        pruner->dropped++;
}

OM_ALWAYS_INLINE void om_drop_options(struct om_pruner *pruner, int cell, int word,
                                      uint64_t options, struct om_dimensions dimensions)
{
    for (; options; options &= options - 1)
        om_drop_placement(pruner, cell, 64 * word + om_lowest_bit(options), dimensions);
}

OM_ALWAYS_INLINE void om_prune_neighbours(struct om_pruner *pruner, int cell,
                                          struct om_dimensions dimensions)
{
    int words = dimensions.words;
    const uint64_t *set = om_set_at(pruner, cell, dimensions);
    int count = om_set_count(set, words);
    if (count == 0 || count > OM_MOST_OPTIONS_TO_CLASH)
        return;
    uint64_t registers[2 * OM_SIDES];
    uint64_t *allowed = words <= 2 ? registers : pruner->scratch;
    memset(allowed, 0, sizeof *allowed * OM_SIDES * words);
    OM_FOR_EACH_OPTION (option, set, words)
#pragma GCC unroll 8
        for (int i = 0; i < OM_SIDES * words; i++)
            allowed[i] |= pruner->beside[(size_t)option * OM_SIDES * words + i];
    uint64_t clashing = 0;
#pragma GCC unroll 4
    for (int side = 0; side < OM_SIDES; side++)
        for (int w = 0; w < words; w++)
            clashing |= om_set_at(pruner, cell + pruner->side_offsets[side], dimensions)[w] &
                        ~allowed[side * words + w];
    for (int side = 0; side < OM_SIDES && clashing; side++) {
        int neighbour = cell + pruner->side_offsets[side];
        for (int w = 0; w < words; w++)
            om_drop_options(pruner, neighbour, w,
                            om_set_at(pruner, neighbour, dimensions)[w] &
                                ~allowed[side * words + w],
                            dimensions);
    }
}

OM_ALWAYS_INLINE void om_drain_queue(struct om_pruner *pruner, struct om_dimensions dimensions)
{
    while (pruner->queue_length) {
        int cell = pruner->queue[--pruner->queue_length];
        pruner->may_queue[cell] = true;
        om_prune_neighbours(pruner, cell, dimensions);
    }
}

/* One pass over the window by the rule of probe.c, with up to `depth` cells visited for each
 * placement. False if so few fail that the pass ends early. */
bool om_probe_placements(struct om_pruner *pruner, int depth);

#endif
