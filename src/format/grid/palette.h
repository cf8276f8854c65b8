/* The colours of a mosaic: read from a list, or chosen to suit a picture. */
#ifndef OM_FORMAT_GRID_PALETTE_H
#define OM_FORMAT_GRID_PALETTE_H

#include "format/grid/image.h"

/* What the option `colors` asks for: a palette, or else how many colours to choose. */
struct om_color_request {
    struct om_palette palette;
    int wanted;
};

/* `text` is a count, or a list such as "#ff0000,#fff". */
omino_status om_parse_colors(const char *text, struct om_color_request *request,
                             omino_error *error);

/* Refuses one that it has, or one too many. */
omino_status om_add_color(struct om_palette *palette, uint32_t color, omino_error *error);

/* Six hex digits after a '#', or three. */
bool om_parse_color(struct om_span text, uint32_t *color);

struct om_color_name {
    char text[8];
};

/* Such as "#ff8000". Use it in place. */
struct om_color_name om_name_color(uint32_t color);

/* The opaque pixels, each with the nearest colour of the palette. `width` and `height` are as for
 * om_image_resize(). It may scale the image. */
omino_status om_image_to_mosaic(struct om_image *image, const struct om_color_request *request,
                                int width, int height, omino_grid **out, omino_error *error);

/* At most `wanted` different colours for the opaque pixels. False when memory runs out. */
bool om_choose_palette(const struct om_image *image, int wanted, struct om_palette *palette);

/* The index of the colour that is nearest in RGB; of equals, the first. */
int om_nearest_color(const struct om_palette *palette, uint32_t color);

#endif
