/* Good set covers without a proof. Both take a matrix in which all is live, and overwrite `chosen`.
 */
#ifndef OM_CLEAR_MINIMAL_SWAPS_H
#define OM_CLEAR_MINIMAL_SWAPS_H

#include "clear/minimal/incidence.h"

/* Each solution adds the most queues to those before it, and is the first of equals. `totals` may
 * be NULL, or gets the queues that are covered after each. */
void om_cover_greedily(const struct om_incidence *matrix, struct om_chosen *chosen, size_t *totals);

/* Seeks smaller covers than `chosen`. */
void om_cover_by_swaps(const struct om_incidence *matrix, struct om_chosen *chosen);

#endif
