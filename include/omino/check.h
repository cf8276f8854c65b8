/* An independent check of a tiling, whoever made it. */
#ifndef OMINO_CHECK_H
#define OMINO_CHECK_H

#include "omino/shape.h"

typedef struct omino_check_options {
    uint32_t size;
    bool overhang;              /* may pieces cover cells outside the target? */
    const omino_pieces *pieces; /* NULL: the tetrominoes */
} omino_check_options;

/* clang-format off */
#define OMINO_CHECK_DEFAULTS \
    {.size = sizeof(omino_check_options), .overhang = true, .pieces = NULL}
/* clang-format on */

/* `numbers` has one for each cell of the target, row by row: 0 for a bare cell, else a number that
 * only the cells of one piece share. omino_tiling_numbers() gives such an array.
 *
 * A tiling that keeps the rules gives OMINO_OK, whether or not it is perfect. One that breaks a
 * rule gives OMINO_IMPOSSIBLE, and the message says which rule, and where. In both cases `*missing`
 * and `*excess` are counted. They, `options` and `error` may be NULL. */
OMINO_API omino_status omino_check(const omino_grid *target, const uint32_t *numbers,
                                   const omino_check_options *options, int64_t *missing,
                                   int64_t *excess, omino_error *error);

#endif
