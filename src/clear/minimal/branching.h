/* The smallest cover of one connected set cover problem. */
#ifndef OM_CLEAR_MINIMAL_BRANCHING_H
#define OM_CLEAR_MINIMAL_BRANCHING_H

#include "clear/minimal/incidence.h"

/* For a matrix in which all is live. Improves `best`, which is a cover, for as long as the effort
 * lasts. Gives a size that no cover is below. */
size_t om_branch_and_bound(const struct om_incidence *matrix, struct om_chosen *best);

#endif
