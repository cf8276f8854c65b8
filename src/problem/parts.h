/* The connected parts of a target. A perfect tiling covers each of them by itself. */
#ifndef OM_PROBLEM_PARTS_H
#define OM_PROBLEM_PARTS_H

#include "base/memory.h"
#include "shape/grid.h"

/* Cells in a row, from `left` to just before `right`. */
struct om_part_span {
    int left, right, part;
};

struct om_part {
    int size;
    int imbalance; /* its black cells less its white ones, on a chessboard */
    bool flawed;   /* proved to have no perfect tiling */
    bool chosen;
};

struct om_parts {
    struct om_part_span *spans; /* in reading order */
    int *row_starts;            /* in `spans`, for each row and for the end */
    struct om_part *parts;      /* in the reading order of their first cells */
    int count, height;
};

/* False when memory runs out. */
bool om_parts_find(struct om_parts *parts, const omino_grid *target, struct om_pool *pool);

/* The part of a target cell. */
int om_part_at(const struct om_parts *parts, int x, int y);

/* Makes a grid of the target's size hold the chosen parts, and gives the number of their cells. */
int64_t om_parts_draw_chosen(const struct om_parts *parts, omino_grid *grid);

/* Loops over the spans, each with its row. `break` ends only that row. */
// NOLINTBEGIN(bugprone-macro-parentheses): it declares its variables
#define OM_FOR_EACH_SPAN(span, y, parts)                                                           \
    for (int y = 0; (y) < (parts)->height; (y)++)                                                  \
        for (const struct om_part_span *span = (parts)->spans + (parts)->row_starts[y],            \
                                       *each_end = (parts)->spans + (parts)->row_starts[(y) + 1];  \
             (span) < each_end; (span)++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
