/* Refutes by counting: if the sweep finds no perfect tiling, every cover has an error. On a narrow
 * target it merges the dead ends that a search would visit one by one. Each turn starts afresh, and
 * the turns grow, so that wastes a third at most. */
#include "base/bits.h"
#include "exact/sweep/sweep.h"
#include "problem/inquiry.h"

enum {
    MOST_CELLS = 4096, /* a larger target is hardly narrow enough, or else it is easy */
    STATES_PER_STEP = 8,
    MEMORY = 1 << 24, /* so that a wide target costs little before it is given up */
    MOST_CELLS_FOR_A_HEAD_START = 512,
    HEAD_START = 50000, /* steps, which is some 7 ms */
};

/* One thread, or whether the tables fit the memory would depend on the number of threads. */
static omino_status count_tilings(struct om_inquiry *inquiry, const struct om_region *region,
                                  double patience, struct om_natural *count, double *handled)
{
    struct om_run *run = inquiry->run;
    int threads = run->threads;
    run->threads = 1;
    struct om_sweep *sweep = om_sweep_new(region, run, MEMORY);
    struct om_sweep_job job = {0, region->cell_count, .patience = patience};
    omino_status status = sweep ? om_sweep_count(sweep, job, count, NULL) : OMINO_NO_MEMORY;
    *handled = sweep ? om_sweep_handled(sweep) : 0;
    om_sweep_free(sweep);
    run->threads = threads;
    return status;
}

/* It gets half as many steps as all the methods have taken so far. A request for a perfect tiling
 * of a small target is likely to be a hard puzzle, so there it also has a turn before the others.
 */
static uint64_t steps_for(const struct om_inquiry *inquiry, int round, int64_t cells)
{
    bool goes_first = inquiry->request.exact && cells <= MOST_CELLS_FOR_A_HEAD_START;
    uint64_t steps = round ? inquiry->steps / 2 : goes_first ? HEAD_START : 0;
    return OM_MIN(steps, om_steps_left(inquiry));
}

static enum om_turn_result take_turn(struct om_inquiry *inquiry, struct om_turn *turn)
{
    int64_t cells = inquiry->facts.cells + om_grid_count(inquiry->problem->optional);
    if (inquiry->proof.errors || cells > MOST_CELLS)
        return OM_IS_DONE;
    double patience = STATES_PER_STEP * (double)steps_for(inquiry, turn->round, cells);
    if (patience == 0)
        return OM_WANTS_ANOTHER_TURN;
    struct om_region region;
    struct om_natural count = {0};
    double handled = 0;
    om_run_stage(inquiry->run, "searching", 0);
    omino_status status = om_region_build(&region, inquiry->problem,
                                          (struct om_region_limits){MEMORY}, inquiry->run, NULL);
    if (status == OMINO_OK)
        status = count_tilings(inquiry, &region, patience, &count, &handled);
    inquiry->steps += (uint64_t)(OM_MIN(handled, patience) / STATES_PER_STEP);
    if (status == OMINO_OK && !count.length)
        om_prove(inquiry, 1);
    om_natural_free(&count);
    om_region_release(&region);
    /* If memory runs out, the run can do without this proof. */
    return handled > patience ? OM_WANTS_ANOTHER_TURN : OM_IS_DONE;
}

const struct om_cover_method om_by_sweep = {take_turn, .handles = OM_EVERY_FEATURE,
                                            .only_proves = true};
