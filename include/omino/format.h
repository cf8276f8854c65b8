/* Targets and pieces from what people type and save, and tilings to files. docs/formats.md
 * describes every form. `options` and `error` may be NULL; after a failure `*out` is NULL. */
#ifndef OMINO_FORMAT_H
#define OMINO_FORMAT_H

#include "omino/shape.h"

enum omino_grid_flag {
    /* A picture gives the cells that omino_mosaic() would cover, in place of its dark ones or its
     * `colors`. It is cropped to a new size, and not stretched. */
    OMINO_GRID_OPAQUE = 1
};

typedef struct omino_grid_options {
    uint32_t size;
    bool invert;        /* take a picture's light pixels, or a grid's empty cells */
    int32_t threshold;  /* pixels below this brightness, 1 to 255, are dark; 0: the middle */
    int32_t width;      /* scale to this width; 0: keep the size */
    int32_t height;     /* and to this height; 0: keep the proportions */
    const char *colors; /* for a mosaic: a count such as "8", or a list such as "#000,#ff8000" */
    const omino_notes *notes; /* NULL: nobody listens */
    const char *leave; /* the target is a table of labels, less these cells: "Mar,14"; or NULL */
    uint64_t flags;    /* of omino_grid_flag */
} omino_grid_options;

/* clang-format off */
#define OMINO_GRID_DEFAULTS \
    {.size = sizeof(omino_grid_options), .invert = false, .threshold = 0, .width = 0, \
     .height = 0, .colors = NULL, .notes = NULL, .leave = NULL, .flags = 0}
/* clang-format on */

/* `target` is a size such as "10x6", a drawing such as ".##/###", a path, or "-" for stdin. */
OMINO_API omino_status omino_grid_read(const char *target, const omino_grid_options *options,
                                       omino_grid **out, omino_error *error);

/* From the content of a file: text, .npy or a picture. It opens no file. */
OMINO_API omino_status omino_grid_parse(const void *bytes, size_t size,
                                        const omino_grid_options *options, omino_grid **out,
                                        omino_error *error);

/* Rows of 0 and 1, unless `path` ends in .csv, .json, .py, .npy, .pbm, .pgm or .png. */
OMINO_API omino_status omino_grid_save(const omino_grid *grid, const char *path,
                                       omino_error *error);

typedef struct omino_pieces_options {
    uint32_t size;
    bool flip, rotate;        /* false: no piece may */
    const char *forbid;       /* a list of pieces or shapes to take out, or NULL */
    const omino_notes *notes; /* NULL: nobody listens */
} omino_pieces_options;

/* clang-format off */
#define OMINO_PIECES_DEFAULTS \
    {.size = sizeof(omino_pieces_options), .flip = true, .rotate = true, .forbid = NULL, \
     .notes = NULL}
/* clang-format on */

/* `list` is a list of pieces such as "T:2,L4,2x3", and may name files. NULL gives the
 * tetrominoes. */
OMINO_API omino_status omino_pieces_read(const char *list, const omino_pieces_options *options,
                                         omino_pieces **out, omino_error *error);

/* A JSON object whose `pieces` each have a `name`, the `color` that drawings give them, a `price`,
 * the `least` and `most` copies (null if none was given), and their `shapes`: a drawing such as
 * "###/.#." for each way to lie. Release `*out` with omino_buffer_free(). */
OMINO_API omino_status omino_pieces_report(const omino_pieces *pieces, omino_buffer **out,
                                           omino_error *error);

/* A tiling of `target` that was saved as .csv, .json or .py, or a grid in which joined cells of one
 * letter or number are one piece. It need not be complete, so it can serve as a start. A piece that
 * is not among `pieces` is bad input. A `path` with a line break is the text itself. `pieces` and
 * `notes` may be NULL. */
OMINO_API omino_status omino_tiling_read(const char *path, const omino_grid *target,
                                         const omino_pieces *pieces, const omino_notes *notes,
                                         omino_tiling **out, omino_error *error);

/* The ending of `path` chooses the format: .csv, .json, .py, .txt, .png, .svg, or .html for
 * instructions. "-" is CSV on stdout. An existing file is replaced whole or not at all. */
OMINO_API omino_status omino_tiling_save(const omino_tiling *tiling, const char *path,
                                         omino_error *error);

/* The same bytes in memory. `format` is an ending without its dot, such as "png". Release `*out`,
 * here and below, with omino_buffer_free(). */
OMINO_API omino_status omino_tiling_render(const omino_tiling *tiling, const char *format,
                                           omino_buffer **out, omino_error *error);

/* Saves any rendered bytes as omino_tiling_save() would: whole or not at all. */
OMINO_API omino_status omino_buffer_save(const omino_buffer *buffer, const char *path,
                                         omino_error *error);

typedef enum omino_style {
    OMINO_STYLE_DEFAULT = 0, /* fill; for a result of omino_mosaic(), studs or flat */
    OMINO_STYLE_FILL = 1,    /* rounded pieces on a dark board */
    OMINO_STYLE_OUTLINE = 2, /* each joint once, for a cutter */
    OMINO_STYLE_STUDS = 3,   /* plates with a stud on each cell, on white */
    OMINO_STYLE_FLAT = 4     /* the same without studs */
} omino_style;

typedef struct omino_drawing_options {
    uint32_t size;
    omino_style style;
    bool labels;      /* write on each piece its name, after its colour's key in a mosaic */
    const char *cell; /* pixels such as "24", or a true size such as "8mm"; NULL: what suits */
} omino_drawing_options;

/* clang-format off */
#define OMINO_DRAWING_DEFAULTS \
    {.size = sizeof(omino_drawing_options), .style = OMINO_STYLE_DEFAULT, .labels = false, \
     .cell = NULL}
/* clang-format on */

/* omino_tiling_save() and omino_tiling_render(), with options. Only PNG and SVG heed them. */
OMINO_API omino_status omino_tiling_save_with(const omino_tiling *tiling, const char *path,
                                              const omino_drawing_options *options,
                                              omino_error *error);
OMINO_API omino_status omino_tiling_render_with(const omino_tiling *tiling, const char *format,
                                                const omino_drawing_options *options,
                                                omino_buffer **out, omino_error *error);

/* As omino_tiling_save_with(), but so that omino_tiling_read() reads it back: .txt, and any ending
 * that is no other format's, gives a grid of letters. */
OMINO_API omino_status omino_tiling_save_as_start(const omino_tiling *tiling, const char *path,
                                                  const omino_drawing_options *options,
                                                  omino_error *error);

/* The counts of the pieces that it uses, as a file for omino_pieces_read(). */
OMINO_API omino_status omino_tiling_save_inventory(const omino_tiling *tiling, const char *path,
                                                   omino_error *error);

/* All that a tiling holds, as bytes from which this release or a later one restores it, on any
 * machine. They are for no other reader. */
OMINO_API omino_status omino_tiling_snapshot(const omino_tiling *tiling, omino_buffer **out,
                                             omino_error *error);
OMINO_API omino_status omino_tiling_restore(const void *bytes, size_t size, omino_tiling **out,
                                            omino_error *error);

/* A JSON object: the summary and the pieces used, as the command reports them. */
OMINO_API omino_status omino_tiling_report(const omino_tiling *tiling, omino_buffer **out,
                                           omino_error *error);

/* Fills in the Tetriling coursework's shape id, 1 to 19, for each piece from number 1 on. A set
 * with other pieces than tetrominoes is bad input. */
OMINO_API omino_status omino_tiling_shape_ids(const omino_tiling *tiling, uint8_t *ids,
                                              omino_error *error);

#endif
