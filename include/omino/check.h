/* An independent check of a tiling, whoever made it. */
#ifndef OMINO_CHECK_H
#define OMINO_CHECK_H

#include "omino/shape.h"

/* By the rules of omino_pack(): no piece overhangs, and a bare cell that was drawn as `!` is a
 * fault. */
enum omino_check_flag {
    OMINO_CHECK_PACKING = 1,  /* every copy must lie */
    OMINO_CHECK_SELECTION = 2 /* as with `best`, only the least counts must */
};

typedef struct omino_check_options {
    uint32_t size;
    bool overhang;              /* may pieces cover cells outside the target? */
    const omino_pieces *pieces; /* NULL: the tetrominoes */
    const omino_tiling *start;  /* pieces that it must have; NULL: none */
    uint64_t flags;             /* of omino_check_flag */
} omino_check_options;

/* clang-format off */
#define OMINO_CHECK_DEFAULTS \
    {.size = sizeof(omino_check_options), .overhang = true, .pieces = NULL, .start = NULL, \
     .flags = 0}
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
