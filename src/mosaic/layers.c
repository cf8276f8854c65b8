/* A mosaic is a plain target in disguise. Each connected area of one colour goes on a layer, where
 * it touches no other area, and the layers are stacked with an empty row between them. A piece is
 * connected and does not overhang, so on the stack it lies within one area. The tilings of the
 * stack are thus exactly those of the mosaic: the solver shares the counts and the steps among the
 * colours as it does among the parts of any target, and its lower bound holds for the mosaic.
 *
 * Areas form a planar map, so a handful of layers is enough for any number of colours. Without
 * counts the layers do not depend on each other. Those of a large mosaic are then tiled a few at a
 * time, to save memory, and their bounds add up. */
#include "mosaic/layers.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"

#include <stdio.h>

/* A byte is enough: taking the first free layer needs fewer than 80 on a planar map of our size. */
enum { NOT_REACHED = 0, QUEUED = 255, CELLS_PER_STACK = 1 << 20 };

/* Gives the area around `start` the first layer that none of its neighbours has. */
static void lay_area(struct om_layers *layers, int start, int *queue)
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

static bool find_layers(struct om_layers *layers)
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

omino_status om_layers_stack(const struct om_layers *layers, int index, omino_grid **stack,
                             omino_error *error)
{
    int first = index * layers->per_stack, count = OM_MIN(layers->per_stack, layers->count - first);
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

static int layers_per_stack(const struct om_layers *layers, const omino_pieces *pieces)
{
    for (int i = 0; i < pieces->piece_count; i++)
        if (pieces->pieces[i].stock && pieces->pieces[i].stock != OM_UNLIMITED)
            return OM_MAX(layers->count, 1);
    /* One more column keeps a narrow stack within the limit on a side. */
    return OM_MAX(1,
                  CELLS_PER_STACK / ((layers->target->width + 1) * (layers->target->height + 1)));
}

bool om_layers_find(struct om_layers *layers, const omino_grid *target, const omino_pieces *pieces)
{
    *layers = (struct om_layers){target};
    if (!find_layers(layers))
        return false;
    layers->per_stack = layers_per_stack(layers, pieces);
    layers->stack_count = (layers->count + layers->per_stack - 1) / layers->per_stack;
    return true;
}

/* Moves the pieces of a stack's cover back to where their areas came from. */
static void add_stack(omino_tiling *mosaic, const omino_tiling *stacked)
{
    omino_summary *summary = &mosaic->summary;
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
}

omino_tiling *om_layers_join(const struct om_layers *layers, const omino_pieces *pieces,
                             omino_tiling *const *stacked)
{
    int64_t count = 0;
    for (int index = 0; index < layers->stack_count; index++)
        count += stacked[index]->summary.pieces;
    omino_tiling *mosaic = om_tiling_new(layers->target, pieces, count);
    if (!mosaic)
        return NULL;
    mosaic->summary.pieces = 0;
    for (int index = 0; index < layers->stack_count; index++)
        add_stack(mosaic, stacked[index]);
    om_tiling_finish(mosaic);
    return mosaic;
}
