/* What the steps of laying a window anew share. Its cells have places, row by row. */
#ifndef OM_COSTS_WINDOW_PARTS_H
#define OM_COSTS_WINDOW_PARTS_H

#include "costs/beam.h"
#include "costs/window.h"

struct om_window_cell {
    int16_t x, y;
};

struct om_window_tools {
    struct om_cost_board *board;
    struct om_window window;
    int width, height;

    /* The cells that it frees, part by part, and within a part as the beam takes them. */
    struct om_window_cell order[OM_MOST_WINDOW_CELLS];
    int rank_of[OM_MOST_WINDOW_CELLS]; /* each place's in that order; below 0 if it is not free */
    int part_ends[OM_MOST_WINDOW_CELLS];
    int part_of[OM_MOST_WINDOW_CELLS];
    struct om_cell leads[OM_MAX_SHAPES]; /* each shape's first cell in that order */

    /* Of one part. */
    struct om_cost_course course;
    size_t move_count, move_capacity;
    bool is_inexact; /* a placement is too long for it, or chance could outweigh a cost */
    int32_t starts[OM_MOST_WINDOW_CELLS + 1], guide[OM_MOST_WINDOW_CELLS];
    uint16_t *counter_of; /* each limit's, or OM_NO_COUNTER */
    int *limit_of;        /* each counter's */
    int64_t *surcharges;  /* each counter's */

    struct om_cost_beam beam;
    int32_t chosen[OM_MOST_WINDOW_CELLS];
    uint64_t moves_tried;
};

/* Fills in the order, and gives the number of parts. */
int om_order_window(struct om_window_tools *tools);

/* For the cells from one rank up to another. False when memory runs out. */
bool om_build_cost_course(struct om_window_tools *tools, int begin, int end);

/* The board's cell. */
static inline int om_window_cell(const struct om_window_tools *it, int x, int y)
{
    return (it->window.area.top + y) * it->board->width + it->window.area.left + x;
}

static inline int om_ranked_cell(const struct om_window_tools *it, int rank)
{
    return om_window_cell(it, it->order[rank].x, it->order[rank].y);
}

/* With its corner at (x, y). */
static inline bool om_holds_shape(struct om_rectangle area, const struct om_shape *shape, int x,
                                  int y)
{
    return x >= area.left && y >= area.top && x + shape->width <= area.right &&
           y + shape->height <= area.bottom;
}

/* Is the cell bare, or the first of its piece in the order? */
static inline bool om_starts_a_move(const struct om_window_tools *it, struct om_laid laid)
{
    return laid.supply == OM_NO_SUPPLY ||
           (laid.offset.x == it->leads[laid.shape].x && laid.offset.y == it->leads[laid.shape].y);
}

#endif
