/* Changes to a set cover problem that keep the size of its smallest cover. */
#ifndef OM_CLEAR_MINIMAL_REDUCTIONS_H
#define OM_CLEAR_MINIMAL_REDUCTIONS_H

#include "clear/minimal/incidence.h"

/* Drops what is dominated, and takes each solution that a queue cannot do without, for as long as
 * the effort lasts. */
void om_reduce(struct om_incidence *matrix, struct om_chosen *chosen);

#endif
