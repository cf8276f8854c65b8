/* Pictures as pixels, painted a row at a time. */
#include "format/picture/picture_parts.h"

#include "base/bits.h"

enum { LARGEST_CELL = 36, MOST_GROWN_PIXELS = 1 << 26 };

/* The cell that labels or studs want, as far as the picture can afford it. */
static int cell_for_detail(const struct om_drawing *drawing, double cells)
{
    int wanted = drawing->has_labels                   ? 32
                 : drawing->style == OMINO_STYLE_STUDS ? OM_SMALLEST_ROUNDED_CELL
                                                       : 0;
    while (wanted * wanted * cells > MOST_GROWN_PIXELS)
        wanted /= 2;
    return wanted;
}

/* About a million pixels where that leaves room for detail. Large grids keep a line between their
 * pieces for as long as viewers can be expected to open the file. */
static int cell_pixels(const struct om_picture *picture)
{
    double cells = (double)picture->width * picture->height;
    int cell = cells <= OM_MOST_DETAILED_CELLS
                   ? (int)OM_MAX(1000 / sqrt(cells), OM_SMALLEST_ROUNDED_CELL)
               : cells <= 1 << 21 ? 4
               : cells <= 1 << 23 ? 3
               : cells <= 1 << 25 ? 2
                                  : 1;
    cell = OM_MAX(cell, cell_for_detail(&picture->drawing, cells));
    int fitting = OM_LONGEST_PNG_SIDE / (OM_MAX(picture->width, picture->height) + 2);
    return OM_MAX(1, OM_MIN(OM_MIN(cell, LARGEST_CELL), fitting));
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
        return om_fill_pixels(pixel, color, canvas->cell);
    int dy = row == canvas->cell - 1;
    bool inner = om_picture_number(picture, x, y + dy) == number;
    pixel = om_fill_pixels(pixel, inner ? color : OM_INK_BOARD, canvas->cell - 1);
    inner &= om_picture_number(picture, x + 1, y) == number &&
             om_picture_number(picture, x + 1, y + dy) == number;
    return om_fill_pixels(pixel, inner ? color : OM_INK_BOARD, 1);
}

float om_ring_share(float scale, float u, float v)
{
    return (0.07f - fabsf(om_length_of(u, v) - 0.25f)) * scale + 0.5f;
}

float om_cross_share(float scale, float u, float v)
{
    return OM_MIN(0.08f - fabsf(fabsf(u) - fabsf(v)), 0.28f - om_length_of(u, v)) * scale + 0.5f;
}

static float depth_in_corner(float across, float down, float radius)
{
    return across < radius && down < radius ? radius - om_length_of(radius - across, radius - down)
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
        return om_picture_number(picture, x + dx, y + dy) == number ? 1
                                                                    : om_length_of(across, down);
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
        color = om_color_mix(color, om_color_contrast(base), om_cross_share(scale, u, v));
    } else if (mark == OM_MARK_ACCENT) {
        color = om_color_mix(color, OM_INK_WHITE, (0.2f - om_length_of(u, v)) * scale + 0.5f);
    }
    return om_color_mix(OM_INK_BOARD, color, depth * scale + 0.5f);
}

static uint32_t bare_pixel(enum om_mark mark, float scale, float u, float v)
{
    if (mark == OM_MARK_OUTSIDE)
        return OM_INK_PAPER;
    if (mark != OM_MARK_MISSING)
        return om_color_mix(OM_INK_BOARD, OM_INK_DOT, (0.06f - om_length_of(u, v)) * scale + 0.5f);
    return om_color_mix(OM_INK_BOARD, OM_INK_WHITE, om_ring_share(scale, u, v));
}

static uint8_t *paint_large_cell(const struct om_canvas *canvas, uint8_t *pixel, int x, int y,
                                 int row)
{
    float scale = (float)canvas->cell, v = ((float)row + 0.5f) / scale - 0.5f;
    bool covered = om_picture_number(canvas->picture, x, y);
    enum om_mark mark = om_picture_mark(canvas->picture, x, y);
    for (int column = 0; column < canvas->cell; column++) {
        float u = ((float)column + 0.5f) / scale - 0.5f;
        pixel = om_fill_pixels(
            pixel, covered ? piece_pixel(canvas, x, y, u, v) : bare_pixel(mark, scale, u, v), 1);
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
    om_fill_pixels(pixel + 3 * (canvas->margin + reach - length), OM_INK_CAPTION, length);
}

struct om_canvas om_canvas_for(const struct om_picture *picture, int cell)
{
    struct om_canvas canvas = {picture, cell ? cell : cell_pixels(picture)};
    canvas.margin = om_has_margin(picture) ? canvas.cell / 2 : 0;
    canvas.width = (picture->width + (picture->band.rows > 0)) * canvas.cell + 2 * canvas.margin;
    canvas.height = picture->height * canvas.cell + 2 * canvas.margin;
    return canvas;
}

static void paint_cells(const struct om_canvas *canvas, int line)
{
    const struct om_picture *picture = canvas->picture;
    int y = line / canvas->cell, row = line % canvas->cell;
    bool small = canvas->cell < OM_SMALLEST_ROUNDED_CELL;
    uint8_t *pixel = om_fill_pixels(canvas->row, OM_INK_BOARD, canvas->margin);
    int first_inner_row = om_is_on_board(picture) ? 0 : 1;
    if (small && row > first_inner_row && row < canvas->cell - 1)
        return; /* the same as the row above */
    for (int x = 0; x < picture->width; x++)
        pixel = !om_is_on_board(picture) ? om_paint_plate_cell(canvas, pixel, x, y, row)
                : small                  ? paint_small_cell(canvas, pixel, x, y, row)
                                         : paint_large_cell(canvas, pixel, x, y, row);
    om_fill_pixels(pixel, OM_INK_BOARD,
                   canvas->width - canvas->margin - picture->width * canvas->cell);
    if (picture->band.rows)
        paint_bracket(canvas, pixel, line);
}

void om_canvas_paint(const struct om_canvas *canvas, int line)
{
    const struct om_picture *picture = canvas->picture;
    line -= canvas->margin;
    if (line < 0 || line >= picture->height * canvas->cell) {
        om_fill_pixels(canvas->row, om_is_outline(picture) ? OM_INK_WHITE : OM_INK_BOARD,
                       canvas->width);
        return;
    }
    (om_is_outline(picture) ? om_paint_outline : paint_cells)(canvas, line);
    if (canvas->labels)
        om_paint_labels(canvas, line);
}
