/* A tower as a picture, with one period marked. */
#ifndef OM_FORMAT_TOWER_TOWER_PICTURE_H
#define OM_FORMAT_TOWER_TOWER_PICTURE_H

#include "format/picture/picture.h"
#include "tower/tower.h"

/* Draws the tower up to the end of its proved period, whose rocks alone are in colour. Without a
 * proof it draws all that were simulated. `style` is for a picture in text. A note tells of rows
 * that found no room. */
omino_status om_tower_save_picture(const omino_tower *tower, const char *path,
                                   struct om_text_style style, const omino_notes *notes,
                                   struct om_run *run, omino_error *error);

#endif
