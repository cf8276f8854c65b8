/* The styles on white as pixels: studs, flat and outline. */
#include "format/picture/picture_parts.h"

#include "base/bits.h"

#include <math.h>

static int line_width(const struct om_canvas *canvas)
{
    return OM_MAX(canvas->cell / (om_is_outline(canvas->picture) ? 40 : 16), 1);
}

/* A disc that is lit from the top left, and its shadow. (u, v) runs from the cell's middle. */
static uint32_t stud_pixel(uint32_t color, float scale, float u, float v)
{
    float distance = om_length_of(u, v), outside = (distance - 0.3f) * scale + 0.5f;
    float shadow = (0.31f - om_length_of(u - 0.045f, v - 0.045f)) * scale + 0.5f;
    float rim = (distance - 0.3f) * scale + OM_MAX(0.05f * scale, 1) + 0.5f;
    float light = OM_MAX(0.12f - (u + v) * 0.55f, 0) * OM_MIN(rim, 1);
    return om_color_mix(om_color_mix(color, OM_INK_WHITE, light),
                        om_color_mix(color, 0, 0.26f * OM_MIN(shadow, 1)), outside);
}

/* A piece is lighter along its top and left, and darker along its other sides and the ground, so
 * that joints show in any colour and leave the mean as it is. They fade as the cells shrink. */
static uint32_t edge_pixel(const struct om_canvas *canvas, uint32_t color, int x, int y, int dx,
                           int dy)
{
    const struct om_picture *picture = canvas->picture;
    uint32_t number = om_picture_number(picture, x, y);
    uint32_t beside = om_picture_number(picture, x + dx, y);
    uint32_t beyond = om_picture_number(picture, x, y + dy);
    float strength = OM_MIN((float)canvas->cell / 16, 1);
    if (!beside || !beyond || (dx > 0 && beside != number) || (dy > 0 && beyond != number))
        return om_color_mix(color, 0, 0.4f * strength);
    if (beside != number || beyond != number)
        return om_color_mix(color, OM_INK_WHITE, 0.2f * strength);
    return color;
}

/* -1 or 1 on the line along either side of a cell, and 0 between them. */
static int side_of(const struct om_canvas *canvas, int offset)
{
    int width = line_width(canvas);
    return canvas->cell < 3 ? 0 : offset < width ? -1 : offset >= canvas->cell - width;
}

static uint32_t marked(uint32_t color, enum om_mark mark, float scale, float u, float v)
{
    if (mark == OM_MARK_OUTSIDE)
        return OM_INK_GREY_PAPER;
    if (scale < OM_SMALLEST_ROUNDED_CELL)
        return mark == OM_MARK_MISSING ? OM_INK_MISSING : om_color_mix(color, 0, 0.55f);
    return mark == OM_MARK_MISSING
               ? om_color_mix(color, OM_INK_MISSING, om_ring_share(scale, u, v))
               : om_color_mix(color, om_color_contrast(color), om_cross_share(scale, u, v));
}

uint8_t *om_paint_plate_cell(const struct om_canvas *canvas, uint8_t *pixel, int x, int y, int row)
{
    const struct om_picture *picture = canvas->picture;
    uint32_t number = om_picture_number(picture, x, y);
    enum om_mark mark = om_picture_mark(picture, x, y);
    bool has_stud = number && picture->drawing.style == OMINO_STYLE_STUDS &&
                    canvas->cell >= OM_SMALLEST_ROUNDED_CELL;
    float scale = (float)canvas->cell, v = ((float)row + 0.5f) / scale - 0.5f;
    for (int column = 0; column < canvas->cell; column++) {
        float u = ((float)column + 0.5f) / scale - 0.5f;
        uint32_t color = number ? picture->colors[number] : OM_INK_WHITE;
        if (has_stud)
            color = stud_pixel(color, scale, u, v);
        if (number)
            color = edge_pixel(canvas, color, x, y, side_of(canvas, column), side_of(canvas, row));
        pixel = om_fill_pixels(pixel, mark ? marked(color, mark, scale, u, v) : color, 1);
    }
    return pixel;
}

/* The first pixel of the line before cell `index`. The outer lines stay within the cells. */
static int line_start(const struct om_canvas *canvas, int index, int cells)
{
    int width = line_width(canvas);
    return OM_MAX(OM_MIN(index * canvas->cell - width / 2, cells * canvas->cell - width), 0);
}

void om_paint_outline(const struct om_canvas *canvas, int line)
{
    const struct om_picture *picture = canvas->picture;
    int width = line_width(canvas), y = line / canvas->cell;
    int next = line_start(canvas, y + 1, picture->height);
    int joint = line < line_start(canvas, y, picture->height) + width ? y
                : line >= next                                        ? y + 1
                                                                      : -1;
    om_fill_pixels(canvas->row, OM_INK_WHITE, canvas->width);
    for (int x = 0; x <= picture->width; x++) {
        int start = line_start(canvas, x, picture->width);
        uint8_t *pixel = canvas->row + 3 * (canvas->margin + start);
        if (om_has_joint_left(picture, x, y))
            om_fill_pixels(pixel, 0, width);
        if (om_has_joint_above(picture, x, joint))
            om_fill_pixels(pixel, 0, line_start(canvas, x + 1, picture->width) + width - start);
    }
}
