/* Packings within a run that has begun. */
#ifndef OM_PLAN_PACK_H
#define OM_PLAN_PACK_H

#include "base/run.h"
#include "omino/pack.h"

/* As omino_pack(), in at most `work` steps unless that is 0. It adds those it took to `*steps`. */
omino_status om_pack(const omino_grid *target, const omino_pack_options *options,
                     struct om_run *run, uint64_t work, uint64_t *steps, omino_tiling **out,
                     omino_error *error);

/* The same for a rectangle and every copy. */
omino_status om_pack_rectangle(int width, int height, const omino_pieces *pieces,
                               struct om_run *run, uint64_t work, uint64_t *steps,
                               omino_tiling **out, omino_error *error);

/* Rectangles that are each to hold so many copies of each kind. */
struct om_regions {
    omino_pieces *pieces;
    omino_verdict *verdicts; /* which start with their sizes */
    int64_t *counts;         /* a row for each region */
    size_t count;
};

/* Fills in the verdicts. Gives OMINO_LIMIT or OMINO_CANCELLED if some stay undecided. */
omino_status om_decide_regions(struct om_regions *regions, const omino_run *run,
                               omino_error *error);

#endif
