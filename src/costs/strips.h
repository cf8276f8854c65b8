/* Lays the whole board anew, in strips. */
#ifndef OM_COSTS_STRIPS_H
#define OM_COSTS_STRIPS_H

#include "costs/window.h"

struct om_strips {
    int passes;
    struct om_window_tools **tools; /* of each worker */
    struct om_window *windows;
    size_t window_count, window_capacity;
    int32_t *pens, *duals; /* for each cell; the duals are the board's from before the pass */
};

/* From {0}. It lives in the board's pool, which tells if memory ran out. */
void om_strips_build(struct om_strips *strips, struct om_cost_board *board);

/* One pass, across or down by turns. Unless it is soft, no score gets worse. False when memory runs
 * out. */
bool om_lay_strips(struct om_strips *strips, struct om_cost_board *board, int beam_width,
                   bool is_soft);

void om_strips_release(struct om_strips *strips, const struct om_cost_board *board);

#endif
