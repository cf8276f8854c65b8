/* The one renderer: draws a grid of numbered pieces as text, PNG or SVG, for every job. */
#ifndef OM_FORMAT_PICTURE_PICTURE_H
#define OM_FORMAT_PICTURE_PICTURE_H

#include "omino/format.h"

#include <stdio.h>

enum om_mark {
    OM_MARK_NONE,
    OM_MARK_MISSING, /* a bare cell that should be covered */
    OM_MARK_EXCESS,  /* a covered cell that should be bare */
    OM_MARK_ACCENT,  /* a covered cell to draw the eye to, such as the move just chosen */
    OM_MARK_OUTSIDE  /* no part of any grid, such as the gaps of a contact sheet */
};

/* Rows marked by a bracket at their side. The caption shows in text and SVG. */
struct om_band {
    int top, rows;
    const char *caption;
};

enum om_text_colors { OM_NO_COLORS, OM_8_COLORS, OM_256_COLORS, OM_TRUE_COLORS };

/* What a drawing in text may use. Files have {0}: UTF-8 without colour. */
struct om_text_style {
    enum om_text_colors colors;
    bool ascii;
};

/* How PNG and SVG look. {0} is the default. */
struct om_drawing {
    omino_style style;
    bool has_labels;
    int cell;       /* in a PNG's pixels; 0: the size that suits the picture */
    double cell_mm; /* 0 unless it is to have a true size */
};

/* `options` may be NULL. */
omino_status om_read_drawing(const omino_drawing_options *given, struct om_drawing *drawing,
                             omino_error *error);

/* By default, a PNG with more cells has no room for studs or round corners. */
enum { OM_MOST_DETAILED_CELLS = 1 << 16 };

/* Everything is borrowed. Cells go row by row from the top left. */
struct om_picture {
    int width, height;
    const uint32_t *numbers;  /* 0 for a bare cell; a border runs between different numbers */
    const uint8_t *marks;     /* an om_mark for each cell, or NULL */
    const uint32_t *colors;   /* 0xRRGGBB for each number; colors[0] is unused */
    const char *title;        /* or NULL */
    struct om_band band;      /* none if rows is 0 */
    const char *const *names; /* for each number, or NULL; SVG shows them on hover */
    struct om_text_style style;
    const char *letters; /* for each number, or NULL; text without colour shows them */
    struct om_drawing drawing;
    const char *const *keys; /* for each number, or NULL; a label is the key, the name or both */
};

/* Well-separated colours, for pieces that have none of their own. */
uint32_t om_palette_color(int index);

/* Black or white, whichever reads better on `color`. */
uint32_t om_ink_on(uint32_t color);

/* Draws for a terminal or a .txt file, in the picture's style. */
void om_picture_print(const struct om_picture *picture, FILE *file);

/* Only the colours, with two rows to a line and a column to a cell. The style must have UTF-8 and
 * 256 colours or more. */
void om_picture_print_small(const struct om_picture *picture, FILE *file);

/* The ANSI code for the background that is nearest to 0xRRGGBB. */
void om_set_ground(FILE *file, uint32_t color, enum om_text_colors colors);

/* The room that om_picture_print() takes. */
void om_picture_text_size(const struct om_picture *picture, int *columns, int *rows);

/* How om_picture_print() shows a mark, for a legend. */
const char *om_picture_symbol(enum om_mark mark, struct om_text_style style);

/* Does it end in .txt, .png or .svg? */
bool om_is_picture_path(const char *path);

/* Is `path` writable, with an ending (.txt, .png or .svg) that this build can draw? */
omino_status om_picture_check_path(const char *path, omino_error *error);

/* Is the drawing's cell small enough for a PNG? It needs no cells, so it can come before them. */
omino_status om_check_png_size(const struct om_picture *picture, omino_error *error);

omino_status om_picture_save(const struct om_picture *picture, const char *path,
                             omino_error *error);

/* Into memory. `format` is "txt", "png", "svg", "ansi" (text in 256 colours) or "ppm". */
omino_status om_picture_render(const struct om_picture *picture, const char *format,
                               omino_buffer **out, omino_error *error);

/* As a PPM with the very pixels of its PNG, in any build. */
omino_status om_picture_render_pixels(const struct om_picture *picture, omino_buffer **out,
                                      omino_error *error);

#endif
