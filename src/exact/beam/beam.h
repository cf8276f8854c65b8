/* The best cover of a course by dynamic programming, or a good one by a beam search. */
#ifndef OM_EXACT_BEAM_BEAM_H
#define OM_EXACT_BEAM_BEAM_H

#include "exact/beam/course.h"

struct om_cover_beam_request {
    const struct om_course *course;
    int width;           /* the most states that go on from one cell */
    int64_t most_losses; /* covers with more are of no interest */
    uint64_t most_steps; /* after which it gives up */

    /* A cover with no more losses than that, which the result will then be as good as: for each
     * cell, the move that starts there or OM_NO_MOVE. It may be NULL. */
    const int32_t *guide;
};

struct om_cover_beam_outcome {
    bool is_complete; /* no state was dropped, so what it found is best, and there is no other */
    uint64_t steps;
};

/* Scratch memory for one thread at a time. A result never depends on earlier calls. */
struct om_cover_beam;

/* NULL when memory runs out. */
struct om_cover_beam *om_cover_beam_new(void);
void om_cover_beam_free(struct om_cover_beam *beam);

/* It is serial and only polls `run`, so parallel tasks may call it. False when memory runs out. */
bool om_cover_beam_run(struct om_cover_beam *beam, const struct om_cover_beam_request *request,
                       struct om_run *run, struct om_cover_beam_outcome *outcome);

/* The best cover that the last run found of the cells before `end` and of no others: gives the
 * number of its pieces, or -1 if there is none. `placements` may be NULL. */
int om_cover_beam_cover(const struct om_cover_beam *beam, int end, struct om_placement *placements);

#endif
