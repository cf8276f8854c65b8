/* What the text, PNG and SVG sides of the renderer share. */
#ifndef OM_FORMAT_PICTURE_PICTURE_PARTS_H
#define OM_FORMAT_PICTURE_PICTURE_PARTS_H

#include "format/picture/picture.h"
#include "format/text/output.h"

#include <math.h>

#define OM_MM_PER_INCH 25.4

enum {
    OM_INK_BOARD = 0x1a1d26,
    OM_INK_PAPER = 0x0e1015,      /* what is no part of a grid */
    OM_INK_GREY_PAPER = 0xe2e4e8, /* the same, in the styles on white */
    OM_INK_DOT = 0x3a4052,
    OM_INK_MISSING = 0xff4d6d,
    OM_INK_WHITE = 0xffffff,
    OM_INK_CAPTION = 0xc9cfdd
};

static inline bool om_picture_has_cell(const struct om_picture *picture, int x, int y)
{
    return x >= 0 && y >= 0 && x < picture->width && y < picture->height;
}

/* All is bare and unmarked around the picture. */
static inline uint32_t om_picture_number(const struct om_picture *picture, int x, int y)
{
    return om_picture_has_cell(picture, x, y) ? picture->numbers[(size_t)y * picture->width + x]
                                              : 0;
}

static inline enum om_mark om_picture_mark(const struct om_picture *picture, int x, int y)
{
    return picture->marks && om_picture_has_cell(picture, x, y)
               ? (enum om_mark)picture->marks[(size_t)y * picture->width + x]
               : OM_MARK_NONE;
}

static inline bool om_has_joint_left(const struct om_picture *picture, int x, int y)
{
    return om_picture_number(picture, x - 1, y) != om_picture_number(picture, x, y);
}

static inline bool om_has_joint_above(const struct om_picture *picture, int x, int y)
{
    return om_picture_number(picture, x, y - 1) != om_picture_number(picture, x, y);
}

/* The highest of its numbers. */
size_t om_picture_highest(const struct om_picture *picture);

/* The other styles are on white. */
static inline bool om_is_on_board(const struct om_picture *picture)
{
    return picture->drawing.style == OMINO_STYLE_DEFAULT ||
           picture->drawing.style == OMINO_STYLE_FILL;
}

static inline bool om_is_outline(const struct om_picture *picture)
{
    return picture->drawing.style == OMINO_STYLE_OUTLINE;
}

static inline bool om_has_margin(const struct om_picture *picture)
{
    return !picture->drawing.cell && (om_is_on_board(picture) || om_is_outline(picture));
}

/* From `under` at share 0 to `over` at share 1. */
uint32_t om_color_mix(uint32_t under, uint32_t over, float share);

/* Dark ink for a light colour, and light ink for a dark one. */
uint32_t om_color_contrast(uint32_t color);

enum { OM_SMALLEST_ROUNDED_CELL = 8, OM_LONGEST_PNG_SIDE = 1000000 };

struct om_canvas {
    const struct om_picture *picture;
    int cell, margin, width, height; /* in pixels */
    uint8_t *row;                    /* the caller's: red, green and blue for each pixel */
    struct om_label *labels;         /* the caller's, from om_canvas_labels(); or NULL */
};

/* A `cell` of 0 takes the size that suits the picture. */
struct om_canvas om_canvas_for(const struct om_picture *picture, int cell);

/* Paints a line of pixels into `row`, which must still hold the line above. */
void om_canvas_paint(const struct om_canvas *canvas, int line);

/* Release them with free(). NULL when memory runs out. */
struct om_label *om_canvas_labels(const struct om_canvas *canvas);

/* The painters behind om_canvas_paint(). `line` counts from the top of the cells, and `row` from
 * the top of cell (x, y). Those that take a pixel give the one after their last. */
uint8_t *om_paint_plate_cell(const struct om_canvas *canvas, uint8_t *pixel, int x, int y, int row);
void om_paint_outline(const struct om_canvas *canvas, int line);
void om_paint_labels(const struct om_canvas *canvas, int line);

static inline uint8_t *om_fill_pixels(uint8_t *pixel, uint32_t color, int count)
{
    for (; count > 0; count--) {
        *pixel++ = color >> 16;
        *pixel++ = color >> 8;
        *pixel++ = color;
    }
    return pixel;
}

static inline float om_length_of(float x, float y)
{
    return sqrtf(x * x + y * y);
}

/* How much of a pixel a mark covers, at (u, v) from the middle of a cell of `scale` pixels. */
float om_ring_share(float scale, float u, float v);
float om_cross_share(float scale, float u, float v);

/* Both take a struct om_picture. */
om_writer_fn om_picture_write_png, om_picture_write_svg;

#endif
