/* Covers a hole that the augmenting search cannot, by clause learning on a window around it. */
#ifndef OM_TILE_REPAIR_H
#define OM_TILE_REPAIR_H

#include "tile/blocks.h"
#include "tile/formula.h"

/* Scratch for one thread. Start from {.formula.board = ...}. */
struct om_repair {
    struct om_formula formula;
    struct om_exposed *exposed;
    size_t exposed_count, exposed_capacity;
};

enum om_repair_result {
    OM_REPAIRED, /* every due cell of the window is covered */
    OM_REFUTED,  /* no cover of the due cells keeps to the open options and the block's fences */
    OM_GAVE_UP
};

enum om_repair_result om_repair_hole(struct om_repair *repair, struct om_block *block, int hole,
                                     uint64_t step_budget);

void om_repair_release(struct om_repair *repair);

#endif
