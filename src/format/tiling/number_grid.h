/* The forms of a tiling that give each cell the number of its piece. */
#ifndef OM_FORMAT_TILING_NUMBER_GRID_H
#define OM_FORMAT_TILING_NUMBER_GRID_H

#include "omino/base.h"

#include <stdio.h>

/* Both are writers, whose content is a tiling. The second needs the coursework's shapes. */
omino_status om_write_tiling_csv(FILE *file, const void *content, omino_error *error);
omino_status om_write_tiling_python(FILE *file, const void *content, omino_error *error);

#endif
