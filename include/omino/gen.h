/* Random targets that are known to have a perfect tiling. */
#ifndef OMINO_GEN_H
#define OMINO_GEN_H

#include "omino/shape.h"

typedef struct omino_gen_options {
    uint32_t size;
    double density;             /* the share of the grid to aim for, from 0 to 1 */
    const omino_pieces *pieces; /* NULL: the tetrominoes */
} omino_gen_options;

/* clang-format off */
#define OMINO_GEN_DEFAULTS \
    {.size = sizeof(omino_gen_options), .density = 0.5, .pieces = NULL}
/* clang-format on */

/* Drops pieces at random on an empty grid; the cells that they cover are the target. The grid jams
 * before it is full: with tetrominoes, near a density of 0.82.
 *
 * `options`, `run`, `solution` and `error` may be NULL. The run's seed fixes the result. If its
 * time limit or its callback ends the call, the result holds the pieces dropped so far. */
OMINO_API omino_status omino_gen(int width, int height, const omino_gen_options *options,
                                 const omino_run *run, omino_grid **target, omino_tiling **solution,
                                 omino_error *error);

#endif
