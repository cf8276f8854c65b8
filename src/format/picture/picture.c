#include "format/picture/picture_parts.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "format/text/buffer.h"

#include <string.h>

static const uint32_t palette[] = {0x3ec6e0, 0xf0973a, 0xad62d6, 0x5cc35a, 0xe8605a, 0x4a78e0,
                                   0xf2d13e, 0xf08fc0, 0x2fa48e, 0xb9dc5c, 0xb98558, 0xa7b2f5};

uint32_t om_color_mix(uint32_t under, uint32_t over, float share)
{
    if (share <= 0 || share >= 1)
        return share <= 0 ? under : over;
    uint32_t mixed = 0, weight = (uint32_t)(share * 256);
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= ((under >> shift & 255) * (256 - weight) + (over >> shift & 255) * weight) >>
                 8 << shift;
    return mixed;
}

uint32_t om_color_contrast(uint32_t color)
{
    uint32_t brightness = (3 * (color >> 16 & 255) + 6 * (color >> 8 & 255) + (color & 255)) / 10;
    return brightness > 80 ? OM_INK_BOARD : OM_INK_CAPTION;
}

static float linear_light(uint32_t level)
{
    return powf(((float)level / 255 + 0.055f) / 1.055f, 2.4f);
}

/* At this luminance both have WCAG's contrast of 4.58. */
uint32_t om_ink_on(uint32_t color)
{
    float luminance = 0.2126f * linear_light(color >> 16 & 255) +
                      0.7152f * linear_light(color >> 8 & 255) +
                      0.0722f * linear_light(color & 255);
    return luminance > 0.179f ? 0 : OM_INK_WHITE;
}

size_t om_picture_highest(const struct om_picture *picture)
{
    uint32_t highest = 0;
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++)
        highest = OM_MAX(highest, picture->numbers[i]);
    return highest;
}

/* Later rounds of the palette are lighter and darker by turns. */
uint32_t om_palette_color(int index)
{
    static const float shades[] = {0, 0.45f, -0.35f, 0.22f, -0.18f};
    uint32_t color = palette[(size_t)index % OM_LENGTH(palette)];
    float shade = shades[(size_t)index / OM_LENGTH(palette) % OM_LENGTH(shades)];
    return shade < 0 ? om_color_mix(color, 0, -shade) : om_color_mix(color, OM_INK_WHITE, shade);
}

static omino_status write_text(FILE *file, const void *picture, omino_error *error)
{
    (void)error;
    om_picture_print(picture, file);
    return OMINO_OK;
}

static omino_status write_ansi(FILE *file, const void *picture, omino_error *error)
{
    struct om_picture colored = *(const struct om_picture *)picture;
    colored.style.colors = OM_256_COLORS;
    return write_text(file, &colored, error);
}

static omino_status write_pixels(FILE *file, const struct om_picture *picture, int cell,
                                 omino_error *error)
{
    struct om_canvas canvas = om_canvas_for(picture, cell);
    if (picture->drawing.has_labels && !(canvas.labels = om_canvas_labels(&canvas)))
        return om_no_memory(error);
    canvas.row = om_allocate(canvas.width, 3);
    omino_status status = canvas.row ? OMINO_OK : om_no_memory(error);
    fprintf(file, "P6\n%d %d\n255\n", canvas.width, canvas.height);
    for (int line = 0; canvas.row && line < canvas.height; line++) {
        om_canvas_paint(&canvas, line);
        fwrite(canvas.row, 3, canvas.width, file);
    }
    free(canvas.row);
    free(canvas.labels);
    return status;
}

/* The frames of a game all have one scale. */
static omino_status write_frame(FILE *file, const void *picture, omino_error *error)
{
    enum { CELL_PIXELS = 20 };
    return write_pixels(file, picture, CELL_PIXELS, error);
}

static omino_status write_png_pixels(FILE *file, const void *content, omino_error *error)
{
    const struct om_picture *picture = content;
    OM_TRY(om_check_png_size(picture, error));
    return write_pixels(file, picture, picture->drawing.cell, error);
}

omino_status om_picture_render_pixels(const struct om_picture *picture, omino_buffer **out,
                                      omino_error *error)
{
    return om_write_buffer(write_png_pixels, picture, out, error);
}

static omino_status find_writer(const char *path, om_writer_fn **writer, omino_error *error)
{
    if (om_has_ending(path, ".txt") || strcmp(path, "-") == 0)
        *writer = write_text;
    else if (om_has_ending(path, ".svg"))
        *writer = om_picture_write_svg;
    else if (!om_has_ending(path, ".png"))
        return om_bad_input(error, "%s: a picture's name must end in .txt, .png or .svg", path);
    else if (!OM_HAVE_PNG)
        return om_missing_library(error, "writing PNG", "libpng-dev");
    else
        *writer = om_picture_write_png;
    return OMINO_OK;
}

bool om_is_picture_path(const char *path)
{
    om_writer_fn *writer;
    return find_writer(path, &writer, NULL) != OMINO_BAD_INPUT;
}

omino_status om_picture_check_path(const char *path, omino_error *error)
{
    om_writer_fn *writer;
    OM_TRY(find_writer(path, &writer, error));
    return om_check_writable(path, error);
}

omino_status om_picture_save(const struct om_picture *picture, const char *path, omino_error *error)
{
    om_writer_fn *writer;
    OM_TRY(find_writer(path, &writer, error));
    return om_write_file(path, writer, picture, error);
}

omino_status om_picture_render(const struct om_picture *picture, const char *format,
                               omino_buffer **out, omino_error *error)
{
    static const struct {
        const char *format;
        om_writer_fn *write;
    } writers[] = {{"txt", write_text},
                   {"ansi", write_ansi},
                   {"svg", om_picture_write_svg},
                   {"png", om_picture_write_png},
                   {"ppm", write_frame}};
    for (size_t i = 0; i < OM_LENGTH(writers); i++)
        if (strcmp(format, writers[i].format) == 0)
            return om_write_buffer(writers[i].write, picture, out, error);
    return om_bad_input(error, "there is no format '%.40s'; choose txt, ansi, svg, png or ppm",
                        format);
}
