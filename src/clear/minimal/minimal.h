/* The fewest solutions that cover every queue that any of them covers. */
#ifndef OM_CLEAR_MINIMAL_MINIMAL_H
#define OM_CLEAR_MINIMAL_MINIMAL_H

#include "clear/minimal/incidence.h"

struct om_minimal {
    struct om_chosen chosen; /* each adds the most queues to those before it */
    size_t *totals;          /* the queues that each covers together with those */
    size_t bound;            /* proved: no fewer solutions will do */
};

/* The layouts have a table. If the run's work or time ends first, it gives the best set so far.
 * Release it with om_minimal_free(), also after a failure. */
omino_status om_find_minimal(const struct om_pc_layouts *layouts, size_t queue_count,
                             struct om_run *run, struct om_minimal *minimal, omino_error *error);
void om_minimal_free(struct om_minimal *minimal);

#endif
