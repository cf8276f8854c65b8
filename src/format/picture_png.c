/* PNG pictures, painted and compressed a row of pixels at a time. */
#include "format/picture_parts.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"

#if OM_HAVE_PNG

#include <math.h>
#include <png.h>
#include <string.h>

enum { LARGEST_CELL = 36, SMALLEST_ROUNDED_CELL = 8, LONGEST_SIDE = 1000000 };

struct canvas {
    const struct om_picture *picture;
    int cell, margin, width, height; /* in pixels */
    uint8_t *row;
};

/* About a million pixels where that leaves room for detail. Large grids keep a line between their
 * pieces for as long as viewers can be expected to open the file. */
static int cell_pixels(const struct om_picture *picture)
{
    double cells = (double)picture->width * picture->height;
    int cell = cells <= 1 << 16   ? (int)OM_MAX(1000 / sqrt(cells), SMALLEST_ROUNDED_CELL)
               : cells <= 1 << 21 ? 4
               : cells <= 1 << 23 ? 3
               : cells <= 1 << 25 ? 2
                                  : 1;
    int fitting = LONGEST_SIDE / (OM_MAX(picture->width, picture->height) + 2);
    return OM_MAX(1, OM_MIN(OM_MIN(cell, LARGEST_CELL), fitting));
}

static uint8_t *fill(uint8_t *pixel, uint32_t color, int count)
{
    for (; count > 0; count--) {
        *pixel++ = color >> 16;
        *pixel++ = color >> 8;
        *pixel++ = color;
    }
    return pixel;
}

/* A small cell gives its last row and column to the border. */
static uint8_t *paint_small_cell(const struct canvas *canvas, uint8_t *pixel, int x, int y, int row)
{
    const struct om_picture *picture = canvas->picture;
    uint32_t number = om_picture_number(picture, x, y);
    enum om_mark mark = om_picture_mark(picture, x, y);
    uint32_t color = mark == OM_MARK_MISSING   ? OM_INK_WHITE
                     : mark == OM_MARK_OUTSIDE ? OM_INK_PAPER
                     : number                  ? picture->colors[number]
                                               : OM_INK_BOARD;
    if (number && mark)
        color = om_color_mix(color, mark == OM_MARK_ACCENT ? OM_INK_WHITE : 0, 0.55f);
    if (!number || canvas->cell == 1)
        return fill(pixel, color, canvas->cell);
    int dy = row == canvas->cell - 1;
    bool inner = om_picture_number(picture, x, y + dy) == number;
    pixel = fill(pixel, inner ? color : OM_INK_BOARD, canvas->cell - 1);
    inner &= om_picture_number(picture, x + 1, y) == number &&
             om_picture_number(picture, x + 1, y + dy) == number;
    return fill(pixel, inner ? color : OM_INK_BOARD, 1);
}

static float length_of(float x, float y)
{
    return sqrtf(x * x + y * y);
}

static float depth_in_corner(float across, float down, float radius)
{
    return across < radius && down < radius ? radius - length_of(radius - across, radius - down)
                                            : OM_MIN(across, down);
}

/* How far inside its piece a point lies, in cells. (u, v) runs from the middle of cell (x, y). */
static float depth_in_piece(const struct om_picture *picture, int x, int y, float u, float v)
{
    uint32_t number = om_picture_number(picture, x, y);
    int dx = u < 0 ? -1 : 1, dy = v < 0 ? -1 : 1;
    float across = 0.5f - fabsf(u), down = 0.5f - fabsf(v);
    bool joins_across = om_picture_number(picture, x + dx, y) == number;
    bool joins_down = om_picture_number(picture, x, y + dy) == number;
    if (joins_across && joins_down)
        return om_picture_number(picture, x + dx, y + dy) == number ? 1 : length_of(across, down);
    return joins_across ? down : joins_down ? across : depth_in_corner(across, down, 0.26f);
}

static uint32_t piece_pixel(const struct canvas *canvas, int x, int y, float u, float v)
{
    const struct om_picture *picture = canvas->picture;
    float scale = (float)canvas->cell, gap = OM_MAX(0.05f, 0.5f / scale);
    uint32_t base = picture->colors[om_picture_number(picture, x, y)], color = base;
    enum om_mark mark = om_picture_mark(picture, x, y);
    float depth = depth_in_piece(picture, x, y, u, v) - gap;
    if (canvas->cell >= 2 * SMALLEST_ROUNDED_CELL) {
        if (OM_MAX(u, v) > 0.5f - 1 / scale)
            color = om_color_mix(color, 0, 0.1f); /* the seams between a piece's own cells */
        float slope = depth_in_piece(picture, x, y, u + 0.01f, v + 0.01f) - gap - depth;
        uint32_t bevel = om_color_mix(base, slope > 0 ? OM_INK_WHITE : 0, fabsf(slope) * 27);
        color = om_color_mix(color, bevel, (0.08f - depth) * scale + 0.5f);
    }
    if (mark == OM_MARK_EXCESS) {
        float cross = OM_MIN(0.08f - fabsf(fabsf(u) - fabsf(v)), 0.28f - length_of(u, v));
        color = om_color_mix(color, om_color_contrast(base), cross * scale + 0.5f);
    } else if (mark == OM_MARK_ACCENT) {
        color = om_color_mix(color, OM_INK_WHITE, (0.2f - length_of(u, v)) * scale + 0.5f);
    }
    return om_color_mix(OM_INK_BOARD, color, depth * scale + 0.5f);
}

static uint32_t bare_pixel(enum om_mark mark, float scale, float u, float v)
{
    if (mark == OM_MARK_OUTSIDE)
        return OM_INK_PAPER;
    if (mark != OM_MARK_MISSING)
        return om_color_mix(OM_INK_BOARD, OM_INK_DOT, (0.06f - length_of(u, v)) * scale + 0.5f);
    float ring = 0.07f - fabsf(length_of(u, v) - 0.25f);
    return om_color_mix(OM_INK_BOARD, OM_INK_WHITE, ring * scale + 0.5f);
}

static uint8_t *paint_large_cell(const struct canvas *canvas, uint8_t *pixel, int x, int y, int row)
{
    float scale = (float)canvas->cell, v = ((float)row + 0.5f) / scale - 0.5f;
    bool covered = om_picture_number(canvas->picture, x, y);
    enum om_mark mark = om_picture_mark(canvas->picture, x, y);
    for (int column = 0; column < canvas->cell; column++) {
        float u = ((float)column + 0.5f) / scale - 0.5f;
        pixel = fill(pixel,
                     covered ? piece_pixel(canvas, x, y, u, v) : bare_pixel(mark, scale, u, v), 1);
    }
    return pixel;
}

static void paint_bracket(const struct canvas *canvas, uint8_t *pixel, int line)
{
    const struct om_band *band = &canvas->picture->band;
    int stroke = 1 + canvas->cell / 16, reach = OM_MAX(canvas->cell / 2, 1);
    int from_end =
        OM_MIN(line - band->top * canvas->cell, (band->top + band->rows) * canvas->cell - 1 - line);
    int length = from_end < 0 ? 0 : from_end < stroke ? reach : stroke;
    fill(pixel + 3 * (canvas->margin + reach - length), OM_INK_CAPTION, length);
}

/* `line` counts pixels from the top of the grid. */
static void paint_row(const struct canvas *canvas, int line)
{
    const struct om_picture *picture = canvas->picture;
    if (line < 0 || line >= picture->height * canvas->cell) {
        fill(canvas->row, OM_INK_BOARD, canvas->width);
        return;
    }
    int y = line / canvas->cell, row = line % canvas->cell;
    bool small = canvas->cell < SMALLEST_ROUNDED_CELL;
    uint8_t *pixel = fill(canvas->row, OM_INK_BOARD, canvas->margin);
    if (small && row > 0 && row < canvas->cell - 1)
        return; /* the same as the row above */
    for (int x = 0; x < picture->width; x++)
        pixel = small ? paint_small_cell(canvas, pixel, x, y, row)
                      : paint_large_cell(canvas, pixel, x, y, row);
    fill(pixel, OM_INK_BOARD, canvas->width - canvas->margin - picture->width * canvas->cell);
    if (picture->band.rows)
        paint_bracket(canvas, pixel, line);
}

static void give_up(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

static bool encode(png_structp png, png_infop info, const struct canvas *canvas, FILE *file)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_init_io(png, file);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, canvas->width, canvas->height, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, 0, PNG_FILTER_NONE); /* whole cells repeat, which filters would hide */
    png_set_compression_level(png, canvas->cell < SMALLEST_ROUNDED_CELL ? 2 : 6);
    png_write_info(png, info);
    for (int line = 0; line < canvas->height; line++) {
        paint_row(canvas, line - canvas->margin);
        png_write_row(png, canvas->row);
    }
    png_write_end(png, NULL);
    return true;
}

omino_status om_picture_write_png(FILE *file, const void *content, omino_error *error)
{
    const struct om_picture *picture = content;
    struct canvas canvas = {picture, cell_pixels(picture)};
    canvas.margin = canvas.cell / 2;
    canvas.width = (picture->width + (picture->band.rows > 0)) * canvas.cell + 2 * canvas.margin;
    canvas.height = picture->height * canvas.cell + 2 * canvas.margin;
    canvas.row = om_allocate(canvas.width, 3);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    bool written = canvas.row && info && encode(png, info, &canvas, file);
    png_destroy_write_struct(&png, &info);
    free(canvas.row);
    return written ? OMINO_OK : om_no_memory(error); /* or a failed write, which the stream shows */
}

#else

omino_status om_picture_write_png(FILE *file, const void *content, omino_error *error)
{
    (void)file;
    (void)content;
    return om_missing_library(error, "writing PNG", "libpng-dev");
}

#endif
