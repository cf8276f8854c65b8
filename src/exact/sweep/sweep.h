/* The broken-profile count, which never visits a tiling. */
#ifndef OM_EXACT_SWEEP_SWEEP_H
#define OM_EXACT_SWEEP_SWEEP_H

#include "base/natural.h"
#include "base/run.h"
#include "exact/symmetry.h"

struct om_sweep;

/* Its tables stay within `memory` bytes. NULL when memory runs out. */
struct om_sweep *om_sweep_new(const struct om_region *region, struct om_run *run, uint64_t memory);
void om_sweep_free(struct om_sweep *sweep);

struct om_sweep_job {
    int32_t first, end;                 /* ranks of whole parts; all, if pieces are limited */
    const struct om_symmetry *symmetry; /* count only the tilings that it keeps; or NULL */
    double patience;                    /* give up after handling this many states */
};

/* Advances the run by one for each cell. Gives OMINO_LIMIT and the reason if memory or patience
 * runs out, and OMINO_CANCELLED without a message if the run is aborted. */
omino_status om_sweep_count(struct om_sweep *sweep, struct om_sweep_job job,
                            struct om_natural *count, omino_error *error);

/* The states of the last count. They exceed its patience just if that ran out. */
double om_sweep_handled(const struct om_sweep *sweep);

#endif
