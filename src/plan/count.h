/* omino_count() with more control and more to tell, for our own front ends and tests. */
#ifndef OM_PLAN_COUNT_H
#define OM_PLAN_COUNT_H

#include "base/natural.h"
#include "base/run.h"
#include "omino/count.h"
#include "problem/arguments.h"

struct omino_number {
    struct om_natural value;
};

enum om_count_method {
    OM_COUNT_ANY,
    OM_COUNT_SWEEP,
    OM_COUNT_SEARCH,
    OM_COUNT_PLAIN_SEARCH /* without the bitboard, for tests */
};

struct om_count {
    struct om_natural all;
    struct om_natural unique;
    bool is_unique;                /* the options asked for `unique`, which is 0 otherwise */
    int symmetries;                /* of the target and the pieces, the identity included */
    enum om_count_method method;   /* the one that gave `all`, unless `why_none` did */
    char why_none[OM_REASON_SIZE]; /* an argument that there is no tiling, or empty */
    bool lacked_memory;            /* a higher memory limit might have avoided OMINO_LIMIT */
    double seconds;
};

/* What a memory limit of 0 stands for. */
uint64_t om_count_default_memory(void);

/* Release `*count` with om_count_free(), after a failure too. */
omino_status om_count(const omino_grid *target, const omino_count_options *options,
                      const omino_run *run, enum om_count_method method, struct om_count *count,
                      omino_error *error);
void om_count_free(struct om_count *count);

/* The same two within a run that has begun. */
omino_status om_count_in_run(const omino_grid *target, const omino_count_options *options,
                             struct om_run *run, enum om_count_method method,
                             struct om_count *count, omino_error *error);
omino_status om_list_in_run(const omino_grid *target, const omino_count_options *options,
                            struct om_run *run, omino_tiling_fn *take, void *context,
                            omino_error *error);

/* A list that gives a tiling at a time. It borrows the target and the run. Close it after a
 * failure too. */
struct om_list;
omino_status om_list_open(const omino_grid *target, const omino_count_options *options,
                          struct om_run *run, struct om_list **out, omino_error *error);

/* `*out` is valid until the next call, and is NULL if there are no more. */
omino_status om_list_next(struct om_list *list, const omino_tiling **out, omino_error *error);
void om_list_close(struct om_list *list);

#endif
