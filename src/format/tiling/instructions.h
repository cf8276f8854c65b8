/* How to build a tiling, as one HTML file for printing. */
#ifndef OM_FORMAT_TILING_INSTRUCTIONS_H
#define OM_FORMAT_TILING_INSTRUCTIONS_H

#include "format/text/output.h"

/* Refuses a grid with too many sections. */
omino_status om_check_instructions_size(int width, int height, omino_error *error);

/* Takes an omino_tiling. */
om_writer_fn om_write_instructions;

#endif
