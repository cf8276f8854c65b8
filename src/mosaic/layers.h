/* Turns a target whose cells have colours into plain ones, and their covers back. */
#ifndef OM_MOSAIC_LAYERS_H
#define OM_MOSAIC_LAYERS_H

#include "shape/tiling.h"

struct om_layers {
    const omino_grid *target;
    uint8_t *of_cell; /* the layer plus 1, or 0 outside the target */
    int count;
    int per_stack,
        stack_count; /* the stacks are independent problems, and the last is the smallest */
};

/* Release `layers->of_cell` with free(). False when memory runs out. */
bool om_layers_find(struct om_layers *layers, const omino_grid *target, const omino_pieces *pieces);

/* A stack as a target without colours, on which pieces must not overhang. */
omino_status om_layers_stack(const struct om_layers *layers, int index, omino_grid **stack,
                             omino_error *error);

/* The mosaic's cover and bound, from a cover of each stack. NULL when memory runs out. */
omino_tiling *om_layers_join(const struct om_layers *layers, const omino_pieces *pieces,
                             omino_tiling *const *stacked);

#endif
