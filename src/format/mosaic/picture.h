/* From a picture to the cells of a mosaic. */
#ifndef OM_FORMAT_MOSAIC_PICTURE_H
#define OM_FORMAT_MOSAIC_PICTURE_H

#include "format/grid/image.h"
#include "omino/mosaic.h"

#define OM_RESIZE_HINT "make it smaller, such as with `resize|width` 48"

/* A pixel for each cell, by the options' size and contrast. Release `cells->pixels` with free(). */
omino_status om_cells_of_picture(const omino_picture *picture, const omino_mosaic_options *options,
                                 struct om_image *cells, omino_error *error);

#endif
