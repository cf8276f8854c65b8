/* Pictures as pixels, painted a row at a time. */
#include "format/picture/picture_parts.h"

#include "base/bits.h"

#include <math.h>

enum { LARGEST_CELL = 36, LONGEST_SIDE = 1000000 };

/* About a million pixels where that leaves room for detail. Large grids keep a line between their
 * pieces for as long as viewers can be expected to open the file. */
static int cell_pixels(const struct om_picture *picture)
{
    double cells = (double)picture->width * picture->height;
    int cell = cells <= 1 << 16   ? (int)OM_MAX(1000 / sqrt(cells), OM_SMALLEST_ROUNDED_CELL)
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
static uint8_t *paint_small_cell(const struct om_canvas *canvas, uint8_t *pixel, int x, int y,
                                 int row)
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

static uint32_t piece_pixel(const struct om_canvas *canvas, int x, int y, float u, float v)
{
    const struct om_picture *picture = canvas->picture;
    float scale = (float)canvas->cell, gap = OM_MAX(0.05f, 0.5f / scale);
    uint32_t base = picture->colors[om_picture_number(picture, x, y)], color = base;
    enum om_mark mark = om_picture_mark(picture, x, y);
    float depth = depth_in_piece(picture, x, y, u, v) - gap;
    if (canvas->cell >= 2 * OM_SMALLEST_ROUNDED_CELL) {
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

static uint8_t *paint_large_cell(const struct om_canvas *canvas, uint8_t *pixel, int x, int y,
                                 int row)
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

static void paint_bracket(const struct om_canvas *canvas, uint8_t *pixel, int line)
{
    const struct om_band *band = &canvas->picture->band;
    int stroke = 1 + canvas->cell / 16, reach = OM_MAX(canvas->cell / 2, 1);
    int from_end =
        OM_MIN(line - band->top * canvas->cell, (band->top + band->rows) * canvas->cell - 1 - line);
    int length = from_end < 0 ? 0 : from_end < stroke ? reach : stroke;
    fill(pixel + 3 * (canvas->margin + reach - length), OM_INK_CAPTION, length);
}

struct om_canvas om_canvas_for(const struct om_picture *picture, int cell)
{
    struct om_canvas canvas = {picture, cell ? cell : cell_pixels(picture)};
    canvas.margin = canvas.cell / 2;
    canvas.width = (picture->width + (picture->band.rows > 0)) * canvas.cell + 2 * canvas.margin;
    canvas.height = picture->height * canvas.cell + 2 * canvas.margin;
    return canvas;
}

void om_canvas_paint(const struct om_canvas *canvas, int line)
{
    const struct om_picture *picture = canvas->picture;
    line -= canvas->margin;
    if (line < 0 || line >= picture->height * canvas->cell) {
        fill(canvas->row, OM_INK_BOARD, canvas->width);
        return;
    }
    int y = line / canvas->cell, row = line % canvas->cell;
    bool small = canvas->cell < OM_SMALLEST_ROUNDED_CELL;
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
