/* Counting and listing the tilings that cover a target exactly. */
#ifndef OMINO_COUNT_H
#define OMINO_COUNT_H

#include "omino/shape.h"

/* A whole number of any size. */
typedef struct omino_number omino_number;

enum omino_count_flag {
    OMINO_COUNT_PACKINGS = 1,   /* count the answers of omino_pack(), and not the perfect tilings */
    OMINO_COUNT_ONLY_TURNS = 2, /* with `unique`, mirror images count apart */
    OMINO_COUNT_BY_SWEEP = 4,   /* the methods that it may use; none of these: any */
    OMINO_COUNT_BY_SEARCH = 8
};

typedef struct omino_count_options {
    uint32_t size;
    bool unique;                /* take as one the tilings that a symmetry maps onto each other */
    const omino_pieces *pieces; /* NULL: the tetrominoes */
    uint64_t memory; /* a limit in bytes; 0: half of what the process may use, up to 3 GiB */
    const omino_tiling *start; /* pieces that already lie; NULL: none */
    uint64_t flags;            /* of omino_count_flag */
} omino_count_options;

/* clang-format off */
#define OMINO_COUNT_DEFAULTS \
    {.size = sizeof(omino_count_options), .unique = false, .pieces = NULL, .memory = 0, \
     .start = NULL, .flags = 0}
/* clang-format on */

/* Counts the tilings of a target that is no mosaic. Copies of a piece are not told apart, and
 * pieces may be left over. `options`, `run` and `error` may be NULL.
 *
 * There is no default time limit, and the run's seed and work have no effect. A count that is out
 * of reach, or out of time, gives OMINO_LIMIT and the reason. Release `*out` with
 * omino_number_free(); it is NULL after a failure. */
OMINO_API omino_status omino_count(const omino_grid *target, const omino_count_options *options,
                                   const omino_run *run, omino_number **out, omino_error *error);

/* `tiling` is valid only during the call. Return false to end the listing. */
typedef bool omino_tiling_fn(const omino_tiling *tiling, void *context);

/* Hands the tilings that omino_count() counts to `take`, on the calling thread. The order
 * is the same on every run, but may change between releases. Gives OMINO_OK when there are no more
 * or `take` has had enough. On a wide target even the first can take long, so set a time limit. */
OMINO_API omino_status omino_list(const omino_grid *target, const omino_count_options *options,
                                  const omino_run *run, omino_tiling_fn *take, void *context,
                                  omino_error *error);

/* The same list, a tiling at a time. It is for one thread at a time. */
typedef struct omino_listing omino_listing;

OMINO_API omino_status omino_listing_new(const omino_grid *target,
                                         const omino_count_options *options, const omino_run *run,
                                         omino_listing **out, omino_error *error);

/* `*out` is NULL if there are no more; else release it with omino_tiling_free(). The run's time
 * limit is on all the listing's calls together. After OMINO_LIMIT or OMINO_CANCELLED, another call
 * goes on from where this one stopped. */
OMINO_API omino_status omino_listing_next(omino_listing *listing, const omino_run *run,
                                          omino_tiling **out, omino_error *error);

/* Accepts NULL. */
OMINO_API void omino_listing_free(omino_listing *listing);

/* A count as the command takes it, such as "1_000", "1e30" or "2^64". Release `*out` with
 * omino_number_free(). */
OMINO_API omino_status omino_number_parse(const char *text, omino_number **out, omino_error *error);

/* The digits in base 2^64, lowest first. Zero has none. Valid for as long as the number. */
OMINO_API const uint64_t *omino_number_limbs(const omino_number *number, size_t *length);

/* In decimal. Release `*text` with free(). */
OMINO_API omino_status omino_number_text(const omino_number *number, char **text,
                                         omino_error *error);

/* Accepts NULL. */
OMINO_API void omino_number_free(omino_number *number);

#endif
