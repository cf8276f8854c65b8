/* Samples are taken as they are stored, as in the other formats, so that a mosaic keeps the colours
 * that its author picked. That rules out libpng's simplified reader, which applies gAMA, and which
 * also garbles interlaced pictures of 16 bits. */
#include "format/grid/exif.h"

#if OM_HAVE_PNG

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

/* A chunk is a length, a type, the data and a checksum. */
enum { SIGNATURE_BYTES = 8, CHUNK_HEAD_BYTES = 8, CHECKSUM_BYTES = 4 };

struct decoder {
    const struct om_bytes *bytes;
    size_t offset;
    omino_status failure;
    omino_error *error;
};

/* The data of the first chunk of a type, before or after the pixels. NULL text: there is none. */
static struct om_span find_chunk(const struct om_bytes *bytes, const char *type)
{
    for (uint64_t at = SIGNATURE_BYTES; at + CHUNK_HEAD_BYTES <= bytes->size;) {
        const char *chunk = bytes->data + at;
        size_t length = png_get_uint_32((png_const_bytep)chunk);
        at += (uint64_t)CHUNK_HEAD_BYTES + length + CHECKSUM_BYTES;
        if (at <= bytes->size && memcmp(chunk + 4, type, 4) == 0)
            return (struct om_span){chunk + CHUNK_HEAD_BYTES, length};
    }
    return (struct om_span){0};
}

/* The further frames of an animation are in fdAT chunks. */
static bool has_another_picture(const struct om_bytes *bytes)
{
    struct om_span end = find_chunk(bytes, "IEND");
    return find_chunk(bytes, "fdAT").text ||
           (end.text && strncmp(end.text + end.length + CHECKSUM_BYTES, "\x89PNG", 4) == 0);
}

static void give_up(png_structp png, const char *cause)
{
    struct decoder *decoder = png_get_error_ptr(png);
    decoder->failure =
        errno == ENOMEM
            ? om_no_memory(decoder->error)
            : om_bad_input(decoder->error, "this PNG picture is damaged or cut short (%s)", cause);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *warning)
{
    (void)png, (void)warning;
}

static void feed(png_structp png, png_bytep buffer, size_t length)
{
    struct decoder *decoder = png_get_io_ptr(png);
    if (length > decoder->bytes->size - decoder->offset)
        png_error(png, "the file ends too early");
    memcpy(buffer, decoder->bytes->data + decoder->offset, length);
    decoder->offset += length;
}

/* Each row starts with a byte for each of its pixels. libpng would paint a stray index black. */
static omino_status apply_palette(png_structp png, png_infop info, struct om_image *image,
                                  omino_error *error)
{
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int color_count = 0, alpha_count = 0;
    png_get_PLTE(png, info, &colors, &color_count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int y = 0; y < image->height; y++) {
        struct om_pixel *row = image->pixels + (size_t)y * image->width;
        for (int x = image->width; x-- > 0;) {
            int index = ((const uint8_t *)row)[x];
            if (index >= color_count)
                return om_bad_input(error,
                                    "this PNG picture is damaged: pixel row %d has the colour "
                                    "index %d, which is past the end of its palette",
                                    y + 1, index);
            row[x] = (struct om_pixel){colors[index].red, colors[index].green, colors[index].blue,
                                       index < alpha_count ? alphas[index] : 255};
        }
    }
    return OMINO_OK;
}

static omino_status read_pixels(png_structp png, png_infop info, const struct om_bytes *bytes,
                                struct om_image *image, omino_error *error)
{
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours have a better message */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* all but PLTE and tRNS */
    png_read_info(png, info);
    int type = png_get_color_type(png, info);
    if (!(type & PNG_COLOR_MASK_ALPHA) && find_chunk(bytes, "tRNS").length &&
        !png_get_valid(png, info, PNG_INFO_tRNS))
        png_error(png, "its transparency, the tRNS chunk, cannot be read");
    OM_TRY(om_image_new(png_get_image_width(png, info), png_get_image_height(png, info), image,
                        error));
    if (type == PNG_COLOR_TYPE_PALETTE) {
        png_set_packing(png);
    } else {
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    }
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < image->height; y++)
            png_read_row(png, (png_bytep)(image->pixels + (size_t)y * image->width), NULL);
    return type == PNG_COLOR_TYPE_PALETTE ? apply_palette(png, info, image, error) : OMINO_OK;
}

static omino_status decode(png_structp png, png_infop info, struct decoder *decoder,
                           struct om_image *image)
{
    if (setjmp(png_jmpbuf(png)))
        return decoder->failure;
    png_set_read_fn(png, decoder, feed);
    errno = 0; /* libpng has no code for a lack of memory */
    return read_pixels(png, info, decoder->bytes, image, decoder->error);
}

static omino_status turn_upright(struct om_span exif, struct om_image *image, omino_error *error)
{
    struct om_orientation turn;
    OM_TRY(om_read_orientation(exif, &turn, error));
    if (!turn.transposed && !turn.from_right && !turn.from_bottom)
        return OMINO_OK;
    struct om_image upright;
    OM_TRY(om_image_new_turned(image->width, image->height, turn, &upright, error));
    for (int v = 0; v < image->height; v++)
        for (int u = 0; u < image->width; u++)
            *om_turned_pixel(&upright, turn, u, v) = image->pixels[(size_t)v * image->width + u];
    free(image->pixels);
    *image = upright;
    return OMINO_OK;
}

omino_status om_decode_png(const struct om_bytes *bytes, struct om_image *image, omino_error *error)
{
    struct decoder decoder = {bytes, .error = error};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoder, give_up, ignore_warning);
    png_infop info = png_create_info_struct(png);
    omino_status status = info ? decode(png, info, &decoder, image) : om_no_memory(error);
    png_destroy_read_struct(&png, &info, NULL);
    OM_TRY(status);
    OM_TRY(turn_upright(find_chunk(bytes, "eXIf"), image, error));
    image->skipped = has_another_picture(bytes) ? OM_MORE_PICTURES : NULL;
    return OMINO_OK;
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
