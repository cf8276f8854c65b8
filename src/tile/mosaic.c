/* A mosaic is a plain target in disguise. Each connected area of one colour goes on a layer, where
 * it touches no other area, and the layers are stacked with an empty row between them. A piece is
 * connected and does not overhang, so on the stack it lies within one area. The tilings of the
 * stack are thus exactly those of the mosaic: the solver shares the counts and the time among the
 * colours as it does among the parts of any target, and its lower bound holds for the mosaic.
 *
 * Areas form a planar map, so a handful of layers is enough for any number of colours. Without
 * counts the layers do not depend on each other. Those of a large mosaic are then tiled a few at a
 * time, to save memory, and their bounds add up. */
#include "tile/mosaic.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "shape/tiling.h"

#include <stdio.h>
#include <string.h>

/* A byte is enough: taking the first free layer needs fewer than 80 on a planar map of our size. */
enum { NOT_REACHED = 0, QUEUED = 255, CELLS_PER_STACK = 1 << 20 };

struct layers {
    const omino_grid *target;
    uint8_t *of_cell; /* the layer plus 1, NOT_REACHED or QUEUED */
    int count;
};

/* Gives the area around `start` the first layer that none of its neighbours has. */
static void lay_area(struct layers *layers, int start, int *queue)
{
    static const int steps[4][2] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    const omino_grid *target = layers->target;
    const uint8_t *colors = target->colors->of_cell;
    bool touches[QUEUED + 1] = {false};
    int size = 1, layer = 0;
    layers->of_cell[queue[0] = start] = QUEUED;
    for (int head = 0; head < size; head++)
        for (int i = 0; i < 4; i++) {
            int x = queue[head] % target->width + steps[i][0];
            int y = queue[head] / target->width + steps[i][1], cell = y * target->width + x;
            if (!omino_grid_cell(target, x, y))
                continue;
            touches[layers->of_cell[cell]] = true;
            if (layers->of_cell[cell] == NOT_REACHED && colors[cell] == colors[start])
                layers->of_cell[queue[size++] = cell] = QUEUED;
        }
    while (touches[layer + 1])
        layer++;
    for (int i = 0; i < size; i++)
        layers->of_cell[queue[i]] = (uint8_t)(layer + 1);
    layers->count = OM_MAX(layers->count, layer + 1);
}

static bool find_layers(struct layers *layers)
{
    const omino_grid *target = layers->target;
    int *queue = om_allocate((size_t)target->width * target->height, sizeof *queue);
    layers->of_cell = queue ? om_allocate(target->width, target->height) : NULL;
    for (int y = 0, cell = 0; layers->of_cell && y < target->height; y++)
        for (int x = 0; x < target->width; x++, cell++)
            if (om_grid_get(target, x, y) && layers->of_cell[cell] == NOT_REACHED)
                lay_area(layers, cell, queue);
    free(queue);
    return layers->of_cell;
}

static omino_status stack_layers(const struct layers *layers, int first, int count,
                                 omino_grid **stack, omino_error *error)
{
    int width = layers->target->width, height = layers->target->height;
    omino_status status = om_grid_new_empty(width, (int64_t)count * (height + 1) - 1, stack, error);
    if (status == OMINO_BAD_INPUT)
        return om_bad_input(error,
                            "this mosaic is too large for pieces with counts; use `resize|width`");
    OM_TRY(status);
    (*stack)->layer_rows = height + 1;
    for (int y = 0, cell = 0; y < height; y++)
        for (int x = 0; x < width; x++, cell++) {
            int level = layers->of_cell[cell] - 1 - first;
            if (level >= 0 && level < count)
                om_grid_set(*stack, x, level * (height + 1) + y);
        }
    return OMINO_OK;
}

static int layers_per_stack(const struct layers *layers, const omino_pieces *pieces)
{
    for (int i = 0; i < pieces->piece_count; i++)
        if (pieces->pieces[i].stock && pieces->pieces[i].stock != OM_UNLIMITED)
            return OM_MAX(layers->count, 1);
    /* One more column keeps a narrow stack within the limit on a side. */
    return OM_MAX(1,
                  CELLS_PER_STACK / ((layers->target->width + 1) * (layers->target->height + 1)));
}

/* The stack gets `share` of the work, and its part of the time that is left for `share_left`. */
static omino_tiling *tile_stack(const omino_grid *stack, const omino_tile_options *options,
                                om_tile_fn *tile, struct om_run *run, double share,
                                double share_left)
{
    double time_limit = run->time_limit, now = om_run_seconds(run);
    uint64_t work = run->given.work;
    run->time_limit = now + (time_limit - now) * share / share_left;
    run->given.work = work ? OM_MAX((uint64_t)((double)work * share), 1) : 0;
    omino_tiling *tiling = tile(stack, options, run);
    run->time_limit = time_limit;
    run->given.work = work;
    if (om_run_aborted(run) == OM_OUT_OF_TIME)
        atomic_store(&run->abort, OM_NOT_ABORTED);
    return tiling;
}

/* Moves the pieces of a stack's tiling back to where their areas came from. */
static bool add_stack(omino_tiling *mosaic, size_t *capacity, const omino_tiling *stacked)
{
    omino_summary *summary = &mosaic->summary;
    if (!OM_RESERVE(mosaic->placements, *capacity, summary->pieces + stacked->summary.pieces))
        return false;
    for (int64_t i = 0; i < stacked->summary.pieces; i++) {
        struct om_placement at = stacked->placements[i];
        at.y %= stacked->target->layer_rows;
        mosaic->placements[summary->pieces++] = at;
    }
    if (stacked->summary.lower_bound)
        snprintf(summary->bound_reason, sizeof summary->bound_reason, "%s",
                 stacked->summary.target_cells == summary->target_cells
                     ? stacked->summary.bound_reason
                     : "the pieces do not fit some areas of one colour");
    summary->lower_bound += stacked->summary.lower_bound;
    summary->stopped = OM_MAX(summary->stopped, stacked->summary.stopped);
    return true;
}

/* The last layers have the fewest cells. They go first, so that the others get the time that they
 * leave. Half of the time is shared equally, since even a few cells cost a pass over the grid. */
static omino_status tile_layers(const struct layers *layers, const omino_tile_options *options,
                                om_tile_fn *tile, struct om_run *run, omino_tiling *mosaic,
                                omino_error *error)
{
    int per_stack = layers_per_stack(layers, options->pieces);
    int stacks = (layers->count + per_stack - 1) / per_stack;
    double share_left = 1;
    size_t capacity = 0;
    for (int first = (stacks - 1) * per_stack; first >= 0; first -= per_stack) {
        omino_grid *stack;
        OM_TRY(
            stack_layers(layers, first, OM_MIN(per_stack, layers->count - first), &stack, error));
        double share =
            ((double)om_grid_count(stack) / (double)mosaic->summary.target_cells + 1.0 / stacks) /
            2;
        omino_tiling *stacked = tile_stack(stack, options, tile, run, share, share_left);
        bool added = stacked && add_stack(mosaic, &capacity, stacked);
        omino_tiling_free(stacked);
        omino_grid_free(stack);
        if (!added)
            return om_no_memory(error);
        share_left -= share;
    }
    return OMINO_OK;
}

omino_status om_tile_mosaic(const omino_grid *target, const omino_tile_options *options,
                            om_tile_fn *tile, struct om_run *run, omino_tiling **out,
                            omino_error *error)
{
    omino_tile_options inside = *options;
    inside.overhang = false;
    struct layers layers = {target};
    omino_tiling *mosaic = om_tiling_new(target, options->pieces, 0);
    omino_status status = mosaic && find_layers(&layers)
                              ? tile_layers(&layers, &inside, tile, run, mosaic, error)
                              : om_no_memory(error);
    free(layers.of_cell);
    if (status != OMINO_OK) {
        omino_tiling_free(mosaic);
        return status;
    }
    om_tiling_finish(mosaic);
    *out = mosaic;
    return OMINO_OK;
}
