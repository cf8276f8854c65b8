/* numpy's .npy files: two-dimensional arrays of booleans, or of the numbers 0 and either 1 or 255.
 */
#ifndef OM_FORMAT_GRID_NPY_H
#define OM_FORMAT_GRID_NPY_H

#include "format/text/text.h"
#include "shape/grid.h"

#include <stdio.h>

bool om_is_npy(const struct om_bytes *bytes);
omino_status om_parse_npy(const struct om_bytes *bytes, omino_grid **out, omino_error *error);

/* For an array of one byte a cell. */
void om_write_npy_header(FILE *file, int width, int height);

#endif
