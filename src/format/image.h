/* Pictures as input: decoded to RGBA, scaled, and only then turned into a target. */
#ifndef OM_FORMAT_IMAGE_H
#define OM_FORMAT_IMAGE_H

#include "format/output.h"
#include "format/text.h"
#include "shape/grid.h"

struct om_pixel {
    uint8_t red, green, blue, alpha;
};

/* Row by row from the top left. Release `pixels` with free(). */
struct om_image {
    int width, height;
    struct om_pixel *pixels;
};

/* Do the bytes start as a picture does, even one that cannot be decoded? */
bool om_is_image(const struct om_bytes *bytes);

/* A failure leaves nothing to release. */
omino_status om_image_decode(const struct om_bytes *bytes, struct om_image *image,
                             omino_error *error);

/* Each new pixel is the mean of the area that it covers. A width of 0 changes nothing, and a height
 * of 0 keeps the proportions. After a failure the image is as it was. */
omino_status om_image_resize(struct om_image *image, int width, int height, omino_error *error);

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

bool om_is_pnm(const struct om_bytes *bytes);

/* Writes an omino_grid with a black pixel for each target cell. */
om_writer_fn om_grid_write_png;

#endif
