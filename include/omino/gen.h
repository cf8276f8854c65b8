/* Random targets that are known to have a perfect tiling, and puzzles with one solution. */
#ifndef OMINO_GEN_H
#define OMINO_GEN_H

#include "omino/shape.h"

typedef struct omino_gen_options {
    uint32_t size;
    double density;             /* the share of the grid to aim for, from 0 to 1 */
    const omino_pieces *pieces; /* NULL: the tetrominoes */
    bool *fell_short;           /* if not NULL, receives whether the target missed the density */
} omino_gen_options;

/* clang-format off */
#define OMINO_GEN_DEFAULTS \
    {.size = sizeof(omino_gen_options), .density = 0.5, .pieces = NULL, .fell_short = NULL}
/* clang-format on */

/* Drops pieces at random on an empty grid; the cells that they cover are the target.
 *
 * It falls short of the density if the grid jams (with tetrominoes, near 0.82), if the pieces run
 * out, or if more small ones fit than large ones. That means that it lacks the cells of a mean
 * piece, or a twentieth of those asked for. The status is OMINO_OK all the same.
 *
 * `options`, `run`, `solution` and `error` may be NULL. The run's seed fixes the result. If its
 * time limit or its callback ends the call, the status is OMINO_LIMIT or OMINO_CANCELLED, and the
 * result holds the pieces dropped so far. Release it then too. */
OMINO_API omino_status omino_gen(int width, int height, const omino_gen_options *options,
                                 const omino_run *run, omino_grid **target, omino_tiling **solution,
                                 omino_error *error);

/* Makes a puzzle: `*start` has some pieces of `*solution`, which is its only completion to a
 * perfect tiling, and without any one of them there would be more. The run's seed fixes both.
 * `pieces`, `run`, `solution` and `error` may be NULL.
 *
 * It gives OMINO_IMPOSSIBLE if the target has no perfect tiling. The default time limit is a
 * minute. After any status but OMINO_OK, both results are NULL. */
OMINO_API omino_status omino_gen_puzzle(const omino_grid *target, const omino_pieces *pieces,
                                        const omino_run *run, omino_tiling **start,
                                        omino_tiling **solution, omino_error *error);

#endif
