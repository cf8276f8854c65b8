/* Perfect clears ("pc"): which queues can fill the bottom lines of a board exactly, so that it ends
 * empty, and how. */
#ifndef OM_CLEAR_PC_H
#define OM_CLEAR_PC_H

#include "clear/search.h"

/* Everything is borrowed. Each queue starts with the piece on hold, if there is one. It has as many
 * pieces as the field takes, or with hold perhaps one more. */
struct om_pc_batch {
    const struct om_pc_problem *problem;
    const om_queue *queues;
    size_t count;
    bool *clears; /* for each queue */
};

/* Fills in `clears`. Fails if the run is aborted; run->done then counts the queues that were
 * decided, and the others keep their values. */
omino_status om_pc_decide(const struct om_pc_batch *batch, struct om_run *run, omino_error *error);

/* After om_pc_decide(), for the `board` of the batch's field: how many of the queues that failed
 * can clear it in `lines`, which are fewer. That is 0 if no pieces could fill those, or if the run
 * is aborted. */
omino_status om_pc_count_lower_clears(const struct om_pc_batch *batch, const struct om_board *board,
                                      int lines, struct om_run *run, size_t *count,
                                      omino_error *error);

struct om_pc_solution {
    om_queue queue;                              /* the first that can play it */
    struct om_pose placements[OM_PC_MAX_PIECES]; /* in turn, each on the board as it then is */
    uint64_t cells[OM_PC_MAX_PIECES];            /* that each fills, as the field numbers them */
};

/* After om_pc_decide(): the first `most` solutions that differ in more than their order, or all if
 * there are fewer. An aborted run gives those so far. */
omino_status om_pc_list(const struct om_pc_batch *batch, struct om_run *run, size_t most,
                        struct om_pc_solution *solutions, size_t *count, omino_error *error);

#endif
