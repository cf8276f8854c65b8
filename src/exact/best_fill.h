/* The best cover of a small target, with a proof: the exact solver that `tile` calls. */
#ifndef OM_EXACT_BEST_FILL_H
#define OM_EXACT_BEST_FILL_H

#include "base/run.h"
#include "problem/problem.h"

/* A target with more cells, or on a larger grid, is not searched: nothing is found or proved. */
enum { OM_FILL_MAX_CELLS = 4096, OM_FILL_MAX_GRID_CELLS = 1 << 22 };

/* Its steps are shorter than those of a run's work. */
enum { OM_FILL_STEPS_PER_STEP = 32 };

#define OM_NO_INCUMBENT INT64_MAX

struct om_fill_request {
    struct om_problem problem; /* without features, and with the filler's pieces */
    int64_t lower_bound;       /* on the errors, already proved */
    int64_t errors_to_beat;    /* OM_NO_INCUMBENT for any cover; 1 for a perfect tiling only */
    int64_t pieces_to_beat;    /* with mixed sizes, as many errors in fewer pieces will also do */
    uint64_t steps;            /* the budget. A step looks at one placement, in some 7 ns */
};

struct om_fill {
    bool found; /* a cover that beats the incumbent; the next three fields describe it */
    const struct om_placement *placements; /* valid until the filler's next call */
    int64_t piece_count, errors;
    int64_t lower_bound; /* proved. Unless a limit ended the search, it is the fewest errors */
    uint64_t steps;      /* used; a little over the budget if that ran out */
};

/* Scratch memory for one thread at a time. A result never depends on earlier calls. */
struct om_filler;

/* Borrows `pieces`. NULL when memory runs out. */
struct om_filler *om_filler_new(const omino_pieces *pieces);
void om_filler_free(struct om_filler *filler);

/* Minimises the errors and then, if the pieces differ in size, their number. It is serial and only
 * polls `run`, so parallel tasks may call it. False when memory runs out. */
bool om_best_fill(struct om_filler *filler, const struct om_fill_request *request,
                  struct om_run *run, struct om_fill *fill);

#endif
