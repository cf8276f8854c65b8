/* Targets: told apart by their content when read, and by the ending when written. */
#ifndef OM_FORMAT_GRID_TARGET_H
#define OM_FORMAT_GRID_TARGET_H

#include "format/text/text.h"
#include "omino/format.h"

/* Is this argument a drawing such as ".##/###"? "./X" and "../01" are files, if they exist. */
bool om_is_drawing(const char *argument);

/* The rows of such an argument as lines. Its messages name `drawing`, which must outlive `text`. */
omino_status om_text_from_drawing(const char *drawing, struct om_text *text, omino_error *error);

/* Is `path` writable, with an ending that this build can write a target in? */
omino_status om_grid_check_path(const char *path, omino_error *error);

/* Rows of 0 and 1, unless the ending is .csv, .json, .py, .npy, .pbm, .pgm or .png. */
omino_status om_grid_save(const omino_grid *grid, const char *path, omino_error *error);

#endif
