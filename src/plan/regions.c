/* Decides many packings, which are the parallel tasks. Each round gives those that are left more
 * steps, so a hard one holds up no easy one. */
#include "plan/pack.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "omino/check.h"
#include "plan/statement.h"
#include "shape/tiling.h"

#include <stdio.h>

enum { FIRST_WORK = 500000, WORK_GROWTH = 8 };

struct decider {
    struct om_regions *regions;
    struct om_run run;
    uint64_t work;
    atomic_bool lacks_memory;
};

/* OMINO_LIMIT if the checker finds fault with it. */
static omino_status check_packing(const omino_tiling *packing, const omino_pieces *pieces)
{
    int width = packing->summary.width, height = packing->summary.height;
    uint32_t *numbers = om_allocate((size_t)width * height, sizeof *numbers);
    omino_check_options options = {sizeof options, .pieces = pieces, .flags = OMINO_CHECK_PACKING};
    omino_tiling_numbers(packing, numbers);
    omino_status status = numbers
                              ? omino_check(packing->target, numbers, &options, NULL, NULL, NULL)
                              : OMINO_NO_MEMORY;
    free(numbers);
    return status == OMINO_IMPOSSIBLE ? OMINO_LIMIT : status;
}

static omino_status decide(struct decider *it, size_t index, omino_pieces *pieces)
{
    omino_verdict *verdict = &it->regions->verdicts[index];
    for (int kind = 0; kind < pieces->kind_count; kind++)
        pieces->kinds[kind].stock = it->regions->counts[index * pieces->kind_count + kind];
    om_pieces_add_up_stock(pieces);
    struct om_run run;
    om_run_start_child(&run, &it->run);
    omino_tiling *packing;
    omino_error error;
    uint64_t steps = 0;
    omino_status status = om_pack_rectangle(verdict->width, verdict->height, pieces, &run, it->work,
                                            &steps, &packing, &error);
    if (status == OMINO_IMPOSSIBLE)
        snprintf(verdict->reason, sizeof verdict->reason, "%.*s", (int)sizeof verdict->reason - 1,
                 error.message);
    if (status == OMINO_OK)
        status = check_packing(packing, pieces);
    omino_tiling_free(packing);
    return status;
}

static void run_region(void *context, size_t index, int worker)
{
    (void)worker;
    struct decider *it = context;
    omino_verdict *verdict = &it->regions->verdicts[index];
    if (verdict->status == OMINO_LIMIT && !om_run_poll(&it->run)) {
        omino_pieces *pieces = om_pieces_copy(it->regions->pieces);
        omino_status status = pieces ? decide(it, index, pieces) : OMINO_NO_MEMORY;
        omino_pieces_free(pieces);
        if (status == OMINO_OK || status == OMINO_IMPOSSIBLE)
            verdict->status = status;
        if (status == OMINO_NO_MEMORY)
            it->lacks_memory = true;
    }
    om_run_advance(&it->run, 1);
}

static size_t count_undecided(const struct om_regions *regions)
{
    size_t count = 0;
    for (size_t i = 0; i < regions->count; i++)
        count += regions->verdicts[i].status == OMINO_LIMIT;
    return count;
}

/* A given work is for each region. */
omino_status om_decide_regions(struct om_regions *regions, const omino_run *run, omino_error *error)
{
    struct decider it = {regions};
    double cells = 0;
    for (size_t i = 0; i < regions->count; i++) {
        regions->verdicts[i].status = OMINO_LIMIT;
        cells += (double)regions->verdicts[i].width * regions->verdicts[i].height;
    }
    OM_TRY(om_check_piece_cells(regions->pieces, error));
    OM_TRY(om_start_cover_run(&it.run, run, cells, error));
    uint64_t given = it.run.given.work;
    for (it.work = given ? given : FIRST_WORK; count_undecided(regions) && !om_run_poll(&it.run);
         it.work *= WORK_GROWTH) {
        om_run_stage(&it.run, "packing", regions->count);
        om_parallel_for(&it.run, regions->count, run_region, &it);
        if (it.lacks_memory)
            return om_no_memory(error);
        if (given || it.work > INT64_MAX / WORK_GROWTH)
            break;
    }
    size_t left = count_undecided(regions);
    return left ? om_fail(error,
                          om_run_aborted(&it.run) == OM_CANCELLED ? OMINO_CANCELLED : OMINO_LIMIT,
                          "%zu of %zu regions are undecided", left, regions->count)
                : OMINO_OK;
}
