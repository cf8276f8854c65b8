/* A tower as text: rows in the puzzle's notation, and a trace. */
#ifndef OM_FORMAT_TOWER_TOWER_OUTPUT_H
#define OM_FORMAT_TOWER_TOWER_OUTPUT_H

#include "tower/replay.h"

struct om_row_text {
    char text[OM_MAX_TOWER_WIDTH + 3];
};

/* A line of the drawing, such as "|..####.|". Line `top->count` is the floor. */
struct om_row_text om_tower_line(const struct om_tower_top *top, int width, int line);

/* Writes the first `rocks` as CSV. */
omino_status om_tower_save_trace(const omino_tower *tower, int64_t rocks, const char *path,
                                 struct om_run *run, omino_error *error);

#endif
