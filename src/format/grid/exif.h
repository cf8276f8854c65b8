/* How a picture's EXIF data says that its stored pixels are to be turned. */
#ifndef OM_FORMAT_GRID_EXIF_H
#define OM_FORMAT_GRID_EXIF_H

#include "format/grid/image.h"

struct om_orientation {
    bool transposed, from_right, from_bottom;
};

/* What opens the data in a JPEG, and in the PNG of some programs. Its final NUL counts. */
#define OM_EXIF_PREFIX "Exif\0"

/* Data that is empty, or names no orientation, leaves the picture as it is stored. */
omino_status om_read_orientation(struct om_span exif, struct om_orientation *turn,
                                 omino_error *error);

/* As om_image_new(), from the size as it is stored. */
static inline omino_status om_image_new_turned(int64_t width, int64_t height,
                                               struct om_orientation turn, struct om_image *image,
                                               omino_error *error)
{
    return om_image_new(turn.transposed ? height : width, turn.transposed ? width : height, image,
                        error);
}

/* Where the pixel belongs that is stored in column u of row v. */
static inline struct om_pixel *om_turned_pixel(const struct om_image *image,
                                               struct om_orientation turn, int u, int v)
{
    int x = turn.transposed ? v : u, y = turn.transposed ? u : v;
    x = turn.from_right ? image->width - 1 - x : x;
    y = turn.from_bottom ? image->height - 1 - y : y;
    return &image->pixels[(size_t)y * image->width + x];
}

#endif
