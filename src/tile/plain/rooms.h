/* Cuts a target into rectangles, the large and squat ones first. */
#ifndef OM_TILE_PLAIN_ROOMS_H
#define OM_TILE_PLAIN_ROOMS_H

#include "base/run.h"
#include "shape/grid.h"

/* Start from {0}, and free `rooms`. */
struct om_rooms {
    struct om_rectangle *rooms;
    size_t count, capacity;
    uint64_t steps;
};

/* Leaves out what has no room for a square of `least_side`. False when memory runs out. */
bool om_rooms_find(struct om_rooms *rooms, const omino_grid *target, int least_side,
                   struct om_run *run);

#endif
