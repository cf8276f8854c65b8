/* A shape is a set of cells in one fixed orientation. */
#ifndef OM_SHAPE_SHAPE_H
#define OM_SHAPE_SHAPE_H

#include <stdbool.h>
#include <stdint.h>

enum { OM_MAX_SHAPE_CELLS = 256, OM_MAX_SHAPE_SIDE = 64, OM_MAX_ORIENTATIONS = 8 };

struct om_cell {
    uint8_t x, y; /* from the top left of the bounding box */
};

/* The cells are in reading order and touch all four sides of the box. */
struct om_shape {
    int width, height, cell_count;
    struct om_cell cells[OM_MAX_SHAPE_CELLS];
};

enum om_moves { OM_FIXED = 0, OM_TURNS = 1, OM_FLIPS = 2, OM_FREE = OM_TURNS | OM_FLIPS };

/* From 1 to OM_MAX_SHAPE_CELLS different cells, in any order and at any offset. */
struct om_shape om_shape_from_cells(const struct om_cell *cells, int count);

/* From one of our own drawings, such as "###/.#.". Users' drawings are read in format/. */
struct om_shape om_shape_from_drawing(const char *drawing);

struct om_shape om_shape_turned(const struct om_shape *shape);  /* a quarter turn clockwise */
struct om_shape om_shape_flipped(const struct om_shape *shape); /* left to right */

/* Lists the different shapes that the moves give, `shape` first, and returns how many. */
int om_shape_orientations(const struct om_shape *shape, enum om_moves moves,
                          struct om_shape orientations[OM_MAX_ORIENTATIONS]);

bool om_shape_equal(const struct om_shape *a, const struct om_shape *b);

/* The index of a cell among shape->cells, or -1. */
int om_shape_find(const struct om_shape *shape, int x, int y);

/* Do its cells hold together at their edges, or with `by_corners` at their corners too? */
bool om_shape_is_connected(const struct om_shape *shape, bool by_corners);

#endif
