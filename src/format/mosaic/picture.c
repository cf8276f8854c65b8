#include "format/mosaic/picture.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/options.h"
#include "format/grid/target.h"
#include "format/text/number.h"
#include "mosaic/order.h"

#include <inttypes.h>
#include <string.h>

struct omino_picture {
    struct om_image image;
};

/* Takes over the pixels. */
static omino_status wrap(struct om_image image, omino_picture **out, omino_error *error)
{
    if ((*out = om_duplicate(&(omino_picture){image}, 1, sizeof **out)))
        return OMINO_OK;
    free(image.pixels);
    return om_no_memory(error);
}

omino_status omino_picture_read(const char *path, const omino_notes *notes, omino_picture **out,
                                omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(path, error);
    int64_t side;
    if (om_parse_size(path, &side, &side) && !om_path_exists(path))
        return om_bad_input(error,
                            "%s is a size, and a mosaic needs a picture: a PNG, JPEG or PNM file. "
                            "Its size is set with `resize|width`",
                            path);
    struct om_bytes bytes;
    OM_TRY(om_read_file(path, NULL, &bytes, error));
    struct om_image image;
    omino_status status =
        om_is_image(&bytes)
            ? om_image_decode(&bytes, &image, error)
            : om_bad_input(error, "%s: this is no picture; a mosaic needs a PNG, JPEG or PNM file",
                           bytes.name);
    free(bytes.data);
    OM_TRY(status);
    if (image.skipped)
        om_note(notes, "%s: %s", bytes.name, image.skipped);
    return wrap(image, out, error);
}

omino_status omino_picture_new(int width, int height, int channels, const uint8_t *pixels,
                               omino_picture **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(pixels, error);
    if (channels != 3 && channels != 4)
        return om_bad_input(error, "a picture has 3 or 4 channels, not %d", channels);
    struct om_image image;
    OM_TRY(om_image_new(width, height, &image, error));
    for (size_t i = 0; i < (size_t)width * height; i++, pixels += channels)
        image.pixels[i] =
            (struct om_pixel){pixels[0], pixels[1], pixels[2], channels == 4 ? pixels[3] : 255};
    return wrap(image, out, error);
}

int omino_picture_width(const omino_picture *picture)
{
    return picture ? picture->image.width : 0;
}

int omino_picture_height(const omino_picture *picture)
{
    return picture ? picture->image.height : 0;
}

void omino_picture_pixels(const omino_picture *picture, uint8_t *pixels)
{
    _Static_assert(sizeof(struct om_pixel) == 4, "a pixel is its four channels");
    if (picture && pixels)
        memcpy(pixels, picture->image.pixels,
               (size_t)picture->image.width * picture->image.height * sizeof(struct om_pixel));
}

omino_status omino_picture_to_grid(const omino_picture *picture, const omino_grid_options *options,
                                   omino_grid **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(picture, error);
    return om_grid_from_image(&picture->image, options, out, error);
}

void omino_picture_free(omino_picture *picture)
{
    if (picture)
        free(picture->image.pixels);
    free(picture);
}

/* About the middle grey, which lies between two levels. */
static void scale_contrast(struct om_image *cells, double factor)
{
    uint8_t levels[256];
    for (int i = 0; i < 256; i++)
        levels[i] = (uint8_t)OM_MAX(0, OM_MIN(128 + (i - 127.5) * factor, 255));
    for (struct om_pixel *it = cells->pixels; it < cells->pixels + cells->width * cells->height;
         it++)
        *it = (struct om_pixel){levels[it->red], levels[it->green], levels[it->blue], it->alpha};
}

omino_status om_cells_of_picture(const omino_picture *picture, const omino_mosaic_options *options,
                                 struct om_image *cells, omino_error *error)
{
    const struct om_image *image = &picture->image;
    int width = options->width ? options->width : image->width;
    int64_t height = om_image_height_for(image, width, options->height);
    if (height > OM_MAX_MOSAIC_CELLS / width)
        return om_bad_input(error,
                            "a mosaic of %dx%" PRId64 " has more than %s cells; " OM_RESIZE_HINT,
                            width, height, om_grouped(OM_MAX_MOSAIC_CELLS).text);
    OM_TRY(om_image_scale(image, width, height, options->height, cells, error));
    if (options->contrast)
        scale_contrast(cells, options->contrast);
    return OMINO_OK;
}
