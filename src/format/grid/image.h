/* Pictures as input: decoded to RGBA, scaled, and only then turned into a target. */
#ifndef OM_FORMAT_GRID_IMAGE_H
#define OM_FORMAT_GRID_IMAGE_H

#include "format/text/output.h"
#include "format/text/text.h"
#include "shape/grid.h"

struct om_pixel {
    uint8_t red, green, blue, alpha;
};

static inline bool om_is_opaque(struct om_pixel pixel)
{
    return pixel.alpha >= 128;
}

static inline uint32_t om_pixel_color(struct om_pixel pixel)
{
    return (uint32_t)pixel.red << 16 | (uint32_t)pixel.green << 8 | pixel.blue;
}

/* The brightness of 0xRRGGBB by BT.601, from 0 to 255,000. */
static inline int om_luma(uint32_t color)
{
    return (int)(299 * (color >> 16 & 255) + 587 * (color >> 8 & 255) + 114 * (color & 255));
}

/* Row by row from the top left. Release `pixels` with free(). */
struct om_image {
    int width, height;
    struct om_pixel *pixels;
    const char *skipped; /* a note on what the decoder left unread, or NULL */
};

#define OM_MORE_PICTURES "the file holds more than one picture; only the first is read"

/* Do the bytes start as a picture does, even one that cannot be decoded? */
bool om_is_image(const struct om_bytes *bytes);

/* For bytes that om_is_image() knows. A failure leaves nothing to release. */
omino_status om_image_decode(const struct om_bytes *bytes, struct om_image *image,
                             omino_error *error);

/* Each new pixel is the mean of the area that it covers. For other proportions the picture is
 * stretched, or if it `crops`, only its middle is taken. */
omino_status om_image_scale(const struct om_image *from, int width, int64_t height, bool crops,
                            struct om_image *to, omino_error *error);

/* Scales in place, and stretches. A width of 0 changes nothing, and a height of 0 keeps the
 * proportions. After a failure the image is as it was. */
omino_status om_image_resize(struct om_image *image, int width, int height, omino_error *error);

/* The height that om_image_resize() gives for a width other than 0. */
int64_t om_image_height_for(const struct om_image *image, int width, int height);

enum { OM_ANY_BRIGHTNESS = 256 };

/* The opaque pixels that are darker than `threshold`; with `invert`, the other opaque ones. */
omino_status om_image_to_grid(const struct om_image *image, int threshold, bool invert,
                              omino_grid **out, omino_error *error);

/* Black on white. */
omino_status om_image_from_grid(const omino_grid *grid, struct om_image *image, omino_error *error);

/* The rest is for the decoders, whose messages leave out the file's name, and whose pixels
 * om_image_decode() releases if they fail. */

/* Refuses a size beyond a grid's limits before it allocates. */
omino_status om_image_new(int64_t width, int64_t height, struct om_image *image,
                          omino_error *error);

typedef omino_status om_decoder_fn(const struct om_bytes *bytes, struct om_image *image,
                                   omino_error *error);
om_decoder_fn om_decode_png, om_decode_jpeg, om_decode_pnm;

/* `data` ends with a NUL. */
bool om_is_pnm(const char *data);

/* Writes an omino_grid with a black pixel for each target cell. */
om_writer_fn om_grid_write_png;

#endif
