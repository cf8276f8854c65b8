/* The linear relaxation of a packing, in which options may be taken in part. Its results only
 * advise: the search rounds the duals and checks them in integers before it relies on them. */
#ifndef OM_EXACT_FILL_RELAXATION_H
#define OM_EXACT_FILL_RELAXATION_H

#include "base/run.h"
#include "exact/fill/packing.h"

/* What is left of a packing. An option is worth its gain less `piece_cost`. */
struct om_subproblem {
    const struct om_packing *packing;
    const uint32_t *options;
    const uint16_t *items; /* those that the options take, in rising order */
    const int32_t *room;   /* for every item of the packing */
    int option_count, item_count;
    double piece_cost;
    double needed;    /* it is enough to prove that the total worth is below this */
    double tolerance; /* on the total worth */
};

/* Start from {0}. Memory is kept for the next problem. */
struct om_relaxation {
    const double *shares; /* how much is taken of each of the subproblem's options */
    const double *duals;  /* for each of its items; an option's items cost at least its worth */
    uint64_t steps;

    double *reals;
    int32_t *indices;
    size_t real_capacity, index_capacity;
};

/* About how many steps om_relax() takes. */
uint64_t om_relaxation_steps(const struct om_packing *packing, int option_count, int item_count);

/* False when memory runs out. */
bool om_relax(struct om_relaxation *relaxation, const struct om_subproblem *problem,
              struct om_run *run);
void om_relaxation_release(struct om_relaxation *relaxation);

#endif
