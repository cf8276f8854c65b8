/* A tower as a picture, with one period marked. */
#ifndef OM_FORMAT_TOWER_TOWER_PICTURE_H
#define OM_FORMAT_TOWER_TOWER_PICTURE_H

#include "format/picture/picture.h"
#include "tower/tower.h"

/* Rows [low, high) were drawn, of `total`. The lowest is row 0. */
struct om_drawn_rows {
    int64_t low, high, total;
};

/* Draws the tower up to the end of its proved period, whose rocks alone are in colour. Without a
 * proof it draws all that were simulated. `style` is for a picture in text. */
omino_status om_tower_save_picture(const omino_tower *tower, const char *path,
                                   struct om_text_style style, struct om_run *run,
                                   struct om_drawn_rows *drawn, omino_error *error);

#endif
