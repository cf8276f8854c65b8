/* Fumen, the text in which players share boards. docs/guideline.md says what is read. No call here
 * opens a file. `notes` and `error` may be NULL, and after a failure `*out` is NULL. */
#ifndef OMINO_FUMEN_H
#define OMINO_FUMEN_H

#include "omino/base.h"

typedef struct omino_fumen_page {
    uint32_t size;
    char piece;        /* its letter, or 0 for none */
    int32_t turns;     /* clockwise from north, 0 to 3 */
    int32_t x, y;      /* of its centre, from the bottom left */
    bool lock;         /* the next page starts with the piece placed and full rows cleared, */
    bool rise, mirror; /* and then with the garbage raised, or the field mirrored */
    /* Ten cells each, from the top down, such as "LL......../LXXX...XXX", and without the piece.
     * "": empty. NULL: what the page before leaves. */
    const char *rows;
    const char *garbage; /* the row under the floor, in the same way */
    const char *comment; /* UTF-8; NULL: none */
} omino_fumen_page;

/* clang-format off */
#define OMINO_FUMEN_PAGE_DEFAULTS \
    {.size = sizeof(omino_fumen_page), .piece = 0, .turns = 0, .x = 0, .y = 0, .lock = true, \
     .rise = false, .mirror = false, .rows = NULL, .garbage = NULL, .comment = NULL}
/* clang-format on */

/* `page` has no NULL, and is valid only during the call. */
typedef void omino_fumen_page_fn(const omino_fumen_page *page, void *context);

/* `text` has one fumen, alone or in a URL. If all of it is sound, `take` gets each page in turn. */
OMINO_API omino_status omino_fumen_decode(const char *text, const omino_notes *notes,
                                          omino_fumen_page_fn *take, void *context,
                                          omino_error *error);

/* The same as a JSON object, with the command's `fumen` and `pages`. Release `*out`, here and
 * below, with omino_buffer_free(). */
OMINO_API omino_status omino_fumen_report(const char *text, const omino_notes *notes,
                                          omino_buffer **out, omino_error *error);

/* Gives "v115@...". It takes a pointer to each page, because that struct may grow. */
OMINO_API omino_status omino_fumen_encode(const omino_fumen_page *const *pages, size_t count,
                                          const omino_notes *notes, omino_buffer **out,
                                          omino_error *error);

/* Draws the page's rows and its piece. `format` is "txt", "ansi", "png", "svg" or "ppm". */
OMINO_API omino_status omino_fumen_render(const omino_fumen_page *page, const char *format,
                                          omino_buffer **out, omino_error *error);

/* Places the page's piece, if any, clears full rows, and gives the `rows` that are left. Here the
 * field has 40 rows, as in a match. Unless `cells` is NULL, it gets x and y of the piece's four. */
OMINO_API omino_status omino_fumen_lock(const omino_fumen_page *page, int8_t *cells,
                                        omino_buffer **out, omino_error *error);

#endif
