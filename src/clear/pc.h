/* Perfect clears ("pc"): which queues can fill the bottom lines of a board exactly, so that it ends
 * empty, and how. */
#ifndef OM_CLEAR_PC_H
#define OM_CLEAR_PC_H

#include "clear/search.h"

/* Everything is borrowed. Each queue starts with the piece on hold, if there is one. It has as many
 * pieces as the field takes, or with hold perhaps one more. */
struct om_pc_batch {
    const struct om_pc_problem *problem;
    struct om_queues queues;
    bool *clears; /* for each queue */
};

/* Fills in `clears`. Fails if the run is aborted; run->done then counts the queues that were
 * decided, and the others keep their values. */
omino_status om_pc_decide(const struct om_pc_batch *batch, struct om_run *run, omino_error *error);

/* After om_pc_decide(): how many of the queues that failed can clear the board in `lines`, which
 * are fewer. That is 0 if no pieces could fill those, or if the run is aborted. */
omino_status om_pc_count_lower_clears(const struct om_pc_batch *batch, int lines,
                                      struct om_run *run, size_t *count, omino_error *error);

#endif
