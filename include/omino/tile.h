/* Covering a target with pieces. */
#ifndef OMINO_TILE_H
#define OMINO_TILE_H

#include "omino/shape.h"

typedef enum omino_method {
    OMINO_METHOD_BEST = 0,
    OMINO_METHOD_GREEDY = 1,    /* the best of a few scans */
    OMINO_METHOD_BACKTRACK = 2, /* a plain search for a perfect tiling */
    OMINO_METHOD_CLASSIC = 3    /* backtracking on small or sparse targets, else greedy */
} omino_method;

enum omino_tile_flag {
    /* A random-looking cover, in place of the cheapest: every piece is spread evenly, and long
     * straight joints are few. Errors still come first. */
    OMINO_TILE_MIX = 1
};

typedef struct omino_tile_options {
    uint32_t size;
    omino_method method;
    bool overhang;              /* may pieces cover cells outside the target? */
    bool exact;                 /* only a perfect tiling will do */
    const omino_pieces *pieces; /* NULL: the tetrominoes */
    const omino_tiling *start;  /* pieces that already lie; NULL: none */
    uint64_t flags;             /* of omino_tile_flag */
} omino_tile_options;

/* clang-format off */
#define OMINO_TILE_DEFAULTS \
    {.size = sizeof(omino_tile_options), .method = OMINO_METHOD_BEST, .overhang = true, \
     .exact = false, .pieces = NULL, .start = NULL, .flags = 0}
/* clang-format on */

/* Covers `target` with the fewest errors that it can find, and then the lowest price. `options`,
 * `run` and `error` may be NULL. Release `*out` with omino_tiling_free(). Several threads may tile
 * the same grid at once.
 *
 * A limit or a cancellation still gives OMINO_OK and the best tiling so far; the summary says why
 * the run stopped. With `exact`, an imperfect result gives OMINO_IMPOSSIBLE, OMINO_LIMIT or
 * OMINO_CANCELLED instead, and `*out` is still that tiling. After any other status it is NULL.
 * It is NULL too, with one of those three, if no tiling was found that keeps the least counts. */
OMINO_API omino_status omino_tile(const omino_grid *target, const omino_tile_options *options,
                                  const omino_run *run, omino_tiling **out, omino_error *error);

#endif
