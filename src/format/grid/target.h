/* Targets: told apart by their content when read, and by the ending when written. */
#ifndef OM_FORMAT_GRID_TARGET_H
#define OM_FORMAT_GRID_TARGET_H

#include "format/grid/image.h"
#include "omino/format.h"

/* Is this argument a drawing such as ".##/###"? "./X" and "../01" are files, if they exist. */
bool om_is_drawing(const char *argument);

/* The rows of such an argument as lines. Its messages name `drawing`, which must outlive `text`. */
omino_status om_text_from_drawing(const char *drawing, struct om_text *text, omino_error *error);

/* As omino_grid_parse() would make it from the picture's file. */
omino_status om_grid_from_image(const struct om_image *image, const omino_grid_options *options,
                                omino_grid **out, omino_error *error);

/* Is `path` writable, with an ending that this build can write a target in? */
omino_status om_grid_check_path(const char *path, omino_error *error);

#endif
