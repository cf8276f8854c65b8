#include "format/grid/image.h"

#include "base/bits.h"
#include "base/memory.h"

#include <string.h>

struct format {
    const char *name;
    om_decoder_fn *decode; /* NULL: it is known only to be refused by name */
};

static struct format format_of(const struct om_bytes *bytes)
{
    static const struct {
        size_t offset, length;
        const char *signature;
        struct format format;
    } formats[] = {
        {0, 4, "\x89PNG", {"PNG", om_decode_png}},
        {0, 3, "\xff\xd8\xff", {"JPEG", om_decode_jpeg}},
        {0, 4, "GIF8", {"GIF"}},
        {8, 7, "WEBPVP8", {"WebP"}},
        {0, 4, "II*\0", {"TIFF"}},
        {0, 4, "MM\0*", {"TIFF"}},
        {4, 8, "ftypheic", {"HEIC"}},
        {4, 8, "ftypavif", {"AVIF"}},
    };
    for (size_t i = 0; i < OM_LENGTH(formats); i++)
        if (bytes->size >= formats[i].offset + formats[i].length &&
            memcmp(bytes->data + formats[i].offset, formats[i].signature, formats[i].length) == 0)
            return formats[i].format;
    if (bytes->size > 9 && memcmp(bytes->data, "BM", 2) == 0 && !bytes->data[9])
        return (struct format){"BMP"};
    if (strncmp(bytes->data, "P7\n", 3) == 0 && strstr(bytes->data, "\nENDHDR"))
        return (struct format){"PAM"};
    return om_is_pnm(bytes->data) ? (struct format){"PNM", om_decode_pnm} : (struct format){0};
}

bool om_is_image(const struct om_bytes *bytes)
{
    return format_of(bytes).name != NULL;
}

omino_status om_image_decode(const struct om_bytes *bytes, struct om_image *image,
                             omino_error *error)
{
    *image = (struct om_image){0};
    struct format format = format_of(bytes);
    omino_status status =
        format.decode ? format.decode(bytes, image, error)
                      : om_bad_input(error, "%s pictures cannot be read; save it as PNG or JPEG",
                                     format.name);
    if (status != OMINO_OK) {
        free(image->pixels);
        *image = (struct om_image){0};
    }
    return om_name_error(bytes->name, status, error);
}

omino_status om_image_new(int64_t width, int64_t height, struct om_image *image, omino_error *error)
{
    OM_TRY(om_grid_check_size(width, height, error));
    *image = (struct om_image){(int)width, (int)height,
                               om_allocate(width * height, sizeof *image->pixels)};
    return image->pixels ? OMINO_OK : om_no_memory(error);
}

/* One side of the old and the new picture, in units that measure the pixels of both exactly. */
struct scale {
    int64_t old_pixel, new_pixel, start; /* where the first new pixel starts */
};

static int64_t start_of(struct scale scale, int64_t new_index)
{
    return scale.start + new_index * scale.new_pixel;
}

/* Of an old pixel and the new one that starts at `start`. */
static uint64_t overlap(struct scale scale, int64_t old_index, int64_t start)
{
    return OM_MIN((old_index + 1) * scale.old_pixel, start + scale.new_pixel) -
           OM_MAX(old_index * scale.old_pixel, start);
}

/* Colours count by their opacity, so what hides under transparent pixels does not bleed in. */
static struct om_pixel mean_pixel(const struct om_image *from, struct scale across,
                                  struct scale down, int64_t x, int64_t y)
{
    uint64_t red = 0, green = 0, blue = 0, alpha = 0, area = across.new_pixel * down.new_pixel;
    int64_t left = start_of(across, x), top = start_of(down, y), first = left / across.old_pixel;
    for (int64_t v = top / down.old_pixel; v * down.old_pixel < start_of(down, y + 1); v++)
        for (int64_t u = first; u * across.old_pixel < start_of(across, x + 1); u++) {
            struct om_pixel pixel = from->pixels[v * from->width + u];
            uint64_t weight = pixel.alpha * overlap(across, u, left) * overlap(down, v, top);
            red += weight * pixel.red;
            green += weight * pixel.green;
            blue += weight * pixel.blue;
            alpha += weight;
        }
    if (!alpha)
        return (struct om_pixel){0};
    return (struct om_pixel){(red + alpha / 2) / alpha, (green + alpha / 2) / alpha,
                             (blue + alpha / 2) / alpha, (alpha + area / 2) / area};
}

int64_t om_image_height_for(const struct om_image *image, int width, int height)
{
    int64_t in_proportion = ((int64_t)image->height * width + image->width / 2) / image->width;
    return height ? height : OM_MAX(in_proportion, 1);
}

/* The middle of a side, at the scale that `fitted` has. */
static struct scale centred(struct scale fitted, int64_t old_count, int64_t new_count)
{
    return (struct scale){2 * fitted.old_pixel, 2 * fitted.new_pixel,
                          old_count * fitted.old_pixel - new_count * fitted.new_pixel};
}

omino_status om_image_scale(const struct om_image *from, int width, int64_t height, bool crops,
                            struct om_image *to, omino_error *error)
{
    OM_TRY(om_image_new(width, height, to, error));
    struct scale across = {width, from->width}, down = {height, from->height};
    if (crops) {
        struct scale fitted = from->width * height < (int64_t)from->height * width ? across : down;
        across = centred(fitted, from->width, width);
        down = centred(fitted, from->height, height);
    }
    for (int64_t y = 0; y < height; y++)
        for (int64_t x = 0; x < width; x++)
            to->pixels[y * width + x] = mean_pixel(from, across, down, x, y);
    return OMINO_OK;
}

omino_status om_image_resize(struct om_image *image, int width, int height, omino_error *error)
{
    if (!width)
        return OMINO_OK;
    struct om_image resized;
    OM_TRY(om_image_scale(image, width, om_image_height_for(image, width, height), false, &resized,
                          error));
    free(image->pixels);
    *image = resized;
    return OMINO_OK;
}

omino_status om_image_to_grid(const struct om_image *image, int threshold, bool invert,
                              omino_grid **out, omino_error *error)
{
    OM_TRY(om_grid_new_empty(image->width, image->height, out, error));
    const struct om_pixel *pixel = image->pixels;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++, pixel++) {
            bool is_dark = om_luma(om_pixel_color(*pixel)) < 1000 * threshold;
            if (om_is_opaque(*pixel) && is_dark != invert)
                om_grid_set(*out, x, y);
        }
    return OMINO_OK;
}

omino_status om_image_from_grid(const omino_grid *grid, struct om_image *image, omino_error *error)
{
    OM_TRY(om_image_new(grid->width, grid->height, image, error));
    struct om_pixel *pixel = image->pixels;
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++) {
            uint8_t level = om_grid_get(grid, x, y) ? 0 : 255;
            *pixel++ = (struct om_pixel){level, level, level, 255};
        }
    return OMINO_OK;
}
