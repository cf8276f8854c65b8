/* A tower for people to look at: rows in the puzzle's notation, a trace and a picture. */
#ifndef OM_FORMAT_TOWER_OUTPUT_H
#define OM_FORMAT_TOWER_OUTPUT_H

#include "tower/replay.h"

struct om_row_text {
    char text[OM_MAX_TOWER_WIDTH + 3];
};

/* A line of the drawing, such as "|..####.|". Line `top->count` is the floor. */
struct om_row_text om_tower_line(const struct om_tower_top *top, int width, int line);

/* Writes the first `rocks` as CSV. */
omino_status om_tower_save_trace(const omino_tower *tower, int64_t rocks, const char *path,
                                 struct om_run *run, omino_error *error);

/* Rows [low, high) were drawn, of `total`. The lowest is row 0. */
struct om_drawn_rows {
    int64_t low, high, total;
};

/* Draws the tower up to the end of its proved period, whose rocks alone are in colour. Without a
 * proof it draws all that were simulated. */
omino_status om_tower_save_picture(const omino_tower *tower, const char *path, struct om_run *run,
                                   struct om_drawn_rows *drawn, omino_error *error);

#endif
