/* The one comparison of covers. */
#ifndef OM_PROBLEM_SCORE_H
#define OM_PROBLEM_SCORE_H

#include "problem/problem.h"

/* In the order in which they count; less is better. */
struct om_score {
    int64_t lacking; /* copies short of the least counts. A cover that lacks any is no answer */
    int64_t errors;
    int64_t cost; /* the sum of the prices, which by default counts the pieces */
};

static inline bool om_is_better(struct om_score a, struct om_score b)
{
    return a.lacking != b.lacking ? a.lacking < b.lacking
           : a.errors != b.errors ? a.errors < b.errors
                                  : a.cost < b.cost;
}

struct om_score om_score_of(const struct om_problem *problem, const omino_tiling *cover);

/* om_tiling_finish(), with the problem's optional cells. */
void om_cover_finish(const struct om_problem *problem, omino_tiling *cover);

/* A finished tiling of placements that keep the problem's rules. NULL when memory runs out. */
omino_tiling *om_cover_new(const struct om_problem *problem, const struct om_placement *placements,
                           int64_t count);

/* Keeps the better of two covers in `*best`, and frees the other. A tie keeps the earlier one.
 * `*best` may be NULL. True if `cover` is the one kept. */
bool om_keep_better(const struct om_problem *problem, omino_tiling **best, omino_tiling *cover);

#endif
