/* What the text, PNG and SVG sides of the renderer share. */
#ifndef OM_FORMAT_PICTURE_PICTURE_PARTS_H
#define OM_FORMAT_PICTURE_PICTURE_PARTS_H

#include "format/picture/picture.h"
#include "format/text/output.h"

enum {
    OM_INK_BOARD = 0x1a1d26,
    OM_INK_PAPER = 0x0e1015, /* what is no part of a grid */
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

/* From `under` at share 0 to `over` at share 1. */
uint32_t om_color_mix(uint32_t under, uint32_t over, float share);

/* Dark ink for a light colour, and light ink for a dark one. */
uint32_t om_color_contrast(uint32_t color);

enum { OM_SMALLEST_ROUNDED_CELL = 8 };

struct om_canvas {
    const struct om_picture *picture;
    int cell, margin, width, height; /* in pixels */
    uint8_t *row;                    /* the caller's: red, green and blue for each pixel */
};

/* A `cell` of 0 takes the size that suits the picture. */
struct om_canvas om_canvas_for(const struct om_picture *picture, int cell);

/* Paints a line of pixels into `row`, which must still hold the line above. */
void om_canvas_paint(const struct om_canvas *canvas, int line);

/* Both take a struct om_picture. */
om_writer_fn om_picture_write_png, om_picture_write_svg;

#endif
