#include "format/grid/image.h"

#if OM_HAVE_PNG

#include <png.h>
#include <stdlib.h>
#include <string.h>

static omino_status damaged(const png_image *png, omino_error *error)
{
    return om_bad_input(error, "this PNG picture is damaged or cut short (%s)", png->message);
}

/* libpng calls a huge picture damaged, so its size is checked first. */
static omino_status check_claimed_size(const struct om_bytes *bytes, omino_error *error)
{
    png_const_bytep data = (png_const_bytep)bytes->data;
    if (bytes->size < 24 || memcmp(data + 12, "IHDR", 4) != 0)
        return OMINO_OK;
    return om_grid_check_size(png_get_uint_32(data + 16), png_get_uint_32(data + 20), error);
}

omino_status om_decode_png(const struct om_bytes *bytes, struct om_image *image, omino_error *error)
{
    OM_TRY(check_claimed_size(bytes, error));
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, bytes->data, bytes->size))
        return damaged(&png, error);
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* as viewers show it, not as linear light */
    omino_status status = om_image_new(png.width, png.height, image, error);
    if (status == OMINO_OK && !png_image_finish_read(&png, NULL, image->pixels, 0, NULL))
        status = damaged(&png, error);
    png_image_free(&png);
    return status;
}

omino_status om_grid_write_png(FILE *file, const void *content, omino_error *error)
{
    struct om_image image;
    OM_TRY(om_image_from_grid(content, &image, error));
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = image.width,
                     .height = image.height,
                     .format = PNG_FORMAT_RGBA,
                     .flags = PNG_IMAGE_FLAG_FAST};
    bool written = png_image_write_to_stdio(&png, file, 0, image.pixels, 0, NULL);
    free(image.pixels);
    return written ? OMINO_OK : om_no_memory(error); /* or a failed write, which the stream shows */
}

#else

omino_status om_decode_png(const struct om_bytes *bytes, struct om_image *image, omino_error *error)
{
    (void)bytes;
    (void)image;
    return om_missing_library(error, "reading PNG", "libpng-dev");
}

omino_status om_grid_write_png(FILE *file, const void *content, omino_error *error)
{
    (void)file;
    (void)content;
    return om_missing_library(error, "writing PNG", "libpng-dev");
}

#endif
