/* A picture in bricks, or as a poster of pieces. docs/mosaics.md describes the files. */
#ifndef OMINO_MOSAIC_H
#define OMINO_MOSAIC_H

#include "omino/format.h"

/* Pixels in sRGB. It does not change once it is made, so threads may share it. */
typedef struct omino_picture omino_picture;

/* From a PNG, JPEG or PNM file, or "-" for stdin. `notes` may be NULL. */
OMINO_API omino_status omino_picture_read(const char *path, const omino_notes *notes,
                                          omino_picture **out, omino_error *error);

/* `pixels` holds the rows one after another, with 3 `channels` (red, green, blue) or 4 (and
 * opacity). */
OMINO_API omino_status omino_picture_new(int width, int height, int channels, const uint8_t *pixels,
                                         omino_picture **out, omino_error *error);

OMINO_API int omino_picture_width(const omino_picture *picture);
OMINO_API int omino_picture_height(const omino_picture *picture);

/* Fills width * height * 4 bytes, as omino_picture_new() takes them with 4 channels. */
OMINO_API void omino_picture_pixels(const omino_picture *picture, uint8_t *pixels);

/* The target that omino_grid_read() would make of the picture's file. */
OMINO_API omino_status omino_picture_to_grid(const omino_picture *picture,
                                             const omino_grid_options *options, omino_grid **out,
                                             omino_error *error);

/* Accepts NULL. */
OMINO_API void omino_picture_free(omino_picture *picture);

/* Where a field takes a table, a text with a line break is the table itself, and any other is the
 * path of its file. */
typedef struct omino_mosaic_options {
    uint32_t size;
    bool poster;        /* a piece may cross colours, and takes the one that suits it best */
    bool dither;        /* hand each cell's error in colour on to its neighbours */
    int32_t width;      /* in cells; 0: one for each pixel */
    int32_t height;     /* the picture is cropped to these proportions; 0: it keeps its own */
    int32_t max_colors; /* take only so many of the colours; 0: all */
    double contrast;    /* 1 or 0: as it is */
    const char *colors; /* a count, a list, "lego" or a table; NULL: the stock's, or else "lego" */
    const char *stock;  /* a table of all that may be used; NULL: any piece in any colour */
    const char *pieces; /* a list; NULL: the stock's, or else plates, or a poster's tetrominoes */
    const omino_pieces_options *pieces_options; /* or NULL */
    const omino_notes *notes;                   /* NULL: nobody listens */
} omino_mosaic_options;

/* clang-format off */
#define OMINO_MOSAIC_DEFAULTS \
    {.size = sizeof(omino_mosaic_options), .poster = false, .dither = false, .width = 0, \
     .height = 0, .max_colors = 0, .contrast = 1, .colors = NULL, .stock = NULL, .pieces = NULL, \
     .pieces_options = NULL, .notes = NULL}
/* clang-format on */

/* Covers as many of the opaque cells as it can, then comes as near to their colours as it can, and
 * then seeks the lowest price. `options`, `run` and `error` may be NULL. A limit or a cancellation
 * still gives OMINO_OK and the best cover so far. Release `*out` with omino_tiling_free().
 *
 * The summary's `price_bound` is proved for these cells in these colours. */
OMINO_API omino_status omino_mosaic(const omino_picture *picture,
                                    const omino_mosaic_options *options, const omino_run *run,
                                    omino_tiling **out, omino_error *error);

/* The parts that any tiling uses: as a BrickLink wanted list if `path` ends in .xml, else as CSV.
 * "-" is stdout. For a wanted list, a piece or a colour that BrickLink lacks is bad input. */
OMINO_API omino_status omino_tiling_save_parts(const omino_tiling *tiling, const char *path,
                                               omino_error *error);

/* The same bytes in memory. `format` is "csv" or "xml". Release `*out` with omino_buffer_free(). */
OMINO_API omino_status omino_tiling_render_parts(const omino_tiling *tiling, const char *format,
                                                 omino_buffer **out, omino_error *error);

#endif
