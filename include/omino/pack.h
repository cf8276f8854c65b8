/* Packing pieces into a target, in which cells may stay bare. */
#ifndef OMINO_PACK_H
#define OMINO_PACK_H

#include "omino/format.h"

typedef struct omino_pack_options {
    uint32_t size;
    bool best;                  /* take the selection with the highest price, and not every copy */
    const omino_pieces *pieces; /* NULL: the tetrominoes */
    const omino_tiling *start;  /* pieces that already lie; NULL: none */
} omino_pack_options;

/* clang-format off */
#define OMINO_PACK_DEFAULTS \
    {.size = sizeof(omino_pack_options), .best = false, .pieces = NULL, .start = NULL}
/* clang-format on */

/* Lays every copy of every piece inside `target`. A piece without a count has one copy, and one
 * with a range any number in that range. Only the cells that were drawn as `!` must be covered.
 * `options`, `run` and `error` may be NULL.
 *
 * OMINO_IMPOSSIBLE is proved, and the message is the reason. A limit or a cancellation before a
 * verdict gives OMINO_LIMIT or OMINO_CANCELLED. After OMINO_OK, release `*out` with
 * omino_tiling_free(); otherwise it is NULL.
 *
 * With `best`, the summary's `price_bound` is proved: no selection that fits is dearer. `optimal`
 * says that `price` has reached it. */
OMINO_API omino_status omino_pack(const omino_grid *target, const omino_pack_options *options,
                                  const omino_run *run, omino_tiling **out, omino_error *error);

/* The same into a rectangle of least area, whose size is in the summary. `optimal` says that every
 * smaller one is ruled out. `pieces` may be NULL. */
OMINO_API omino_status omino_pack_smallest(const omino_pieces *pieces, const omino_run *run,
                                           omino_tiling **out, omino_error *error);

/* The library owns this struct, and may add fields at its end. */
typedef struct omino_verdict {
    int width, height;
    omino_status status; /* OMINO_OK, OMINO_IMPOSSIBLE, or OMINO_LIMIT if it is undecided */
    char reason[200];    /* why the pieces do not fit; or empty */
} omino_verdict;

/* `verdict` is valid only during the call. */
typedef void omino_verdict_fn(const omino_verdict *verdict, void *context);

/* Decides each line of a file of regions, which docs/packing.md describes. A "yes" rests on a
 * packing that was laid and checked. At the end it hands the verdicts to `take`, in the file's
 * order and on the calling thread. It gives OMINO_LIMIT or OMINO_CANCELLED if some are undecided.
 * A `path` with a line break is the text itself. */
OMINO_API omino_status omino_pack_regions(const char *path, const omino_pieces_options *options,
                                          const omino_run *run, omino_verdict_fn *take,
                                          void *context, omino_error *error);

#endif
