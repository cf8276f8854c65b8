/* The linear relaxation of a set cover, in which a solution may be taken in part. */
#ifndef OM_CLEAR_MINIMAL_SIMPLEX_H
#define OM_CLEAR_MINIMAL_SIMPLEX_H

#include "clear/minimal/incidence.h"

/* Its tableau is square in them. */
enum { OM_SIMPLEX_MAX_SOLUTIONS = 4096 };

enum om_fixing { OM_OPEN, OM_LEFT_OUT, OM_TAKEN };

/* The variables are the solutions' shares, and then for each queue its surplus: how much more than
 * once it is covered. As many as there are solutions are nonbasic, and each of those has a slot. */
struct om_simplex {
    const struct om_incidence *matrix;
    size_t size;       /* the solutions */
    uint8_t *fixings;  /* an om_fixing for each; the caller changes them between solves */
    double *shares;    /* of each, from 0 to 1 */
    double *tableau;   /* for each share and then for the cost: how it changes with each slot */
    uint32_t *slotted; /* the variable in each slot */
    double *pivot_row, *surpluses;
    uint32_t **queues_of; /* each solution's queues, up to where the next one's begin */
    int pivots;           /* since the last fresh start */
};

/* For a matrix in which all is live. False if memory runs out. */
bool om_simplex_init(struct om_simplex *simplex, const struct om_incidence *matrix,
                     struct om_pool *pool);

/* Goes on from the last basis, until it is optimal, its cost is above `enough`, or the effort ends.
 * It rounds, so nothing that it gives is a proof. */
void om_simplex_solve(struct om_simplex *simplex, double enough);

/* By slot. That of a queue's surplus is the queue's value in the dual. */
static inline double *om_reduced_costs(const struct om_simplex *simplex)
{
    return simplex->tableau + simplex->size * simplex->size;
}

#endif
