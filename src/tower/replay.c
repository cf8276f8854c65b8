#include "tower/replay.h"

#include "base/error.h"

#include <assert.h>

static struct om_chamber fresh_chamber(const omino_tower *tower, uint32_t lap)
{
    return om_chamber_empty(&tower->rules, &tower->jets, lap, tower->chamber.memory_limit);
}

omino_status om_tower_replay(const omino_tower *tower, int64_t rocks, const char *goal,
                             om_landing_fn *landed, void *context, struct om_run *run,
                             omino_error *error)
{
    struct om_chamber chamber = fresh_chamber(tower, tower->jets.length);
    om_run_stage(run, "replaying", rocks);
    omino_status status = OMINO_OK;
    while (chamber.rocks < rocks) {
        struct om_place rock;
        status = om_chamber_fill(&chamber, chamber.rocks + 1, &rock, run);
        if (status != OMINO_OK || !landed(&chamber, &rock, context))
            break;
    }
    status = om_tower_explain(status, goal, &chamber, run, error);
    om_chamber_free(&chamber);
    return status;
}

/* A count within reach that leaves the same top rows. The proof fixes every row above the second
 * front, or above the start for a cycle, and each period adds `lead` of those. So once there are
 * more than are wanted, further periods make no difference. */
static bool count_with_same_top(const omino_tower *tower, const struct om_natural *rocks, int rows,
                                int64_t *count)
{
    const struct om_certificate *certificate = &tower->search.certificate;
    const omino_proof *proof = &certificate->proof;
    if (!om_has_proof(&tower->search) || om_natural_clamped(rocks) <= proof->start) {
        *count = (int64_t)om_natural_clamped(rocks);
        return true;
    }
    struct om_natural periods = {0};
    assert(certificate->lead > 0);
    uint64_t left_over, enough = rows / certificate->lead + 1;
    if (!om_tower_split(proof, rocks, &periods, &left_over))
        return false;
    *count = (int64_t)(proof->start + left_over +
                       OM_MIN(om_natural_clamped(&periods), enough) * proof->period);
    om_natural_free(&periods);
    return true;
}

omino_status om_tower_top(omino_tower *tower, const struct om_natural *rocks, struct om_run *run,
                          struct om_tower_top *top, omino_error *error)
{
    int64_t count;
    if (!count_with_same_top(tower, rocks, top->count, &count))
        return om_no_memory(error);
    struct om_chamber earlier = fresh_chamber(tower, tower->jets.unit);
    struct om_chamber *chamber = count >= tower->chamber.rocks ? &tower->chamber : &earlier;
    om_run_stage(run, "replaying", count);
    omino_status status = om_chamber_fill(chamber, count, NULL, run);
    if (status == OMINO_OK) {
        top->on_floor = chamber->height <= top->count;
        top->count = (int)OM_MIN(top->count, chamber->height);
        for (int i = 0; i < top->count; i++)
            top->rows[i] = om_chamber_row(chamber, chamber->height - i);
    }
    status = om_tower_explain(status, "drawing", chamber, run, error);
    om_chamber_free(&earlier);
    return status;
}
