/* The height after any number of rocks. They are dropped until that number is reached, or until
 * search.c has a proof: that from `start` rocks on, every `period` more add `rise` rows. A count
 * beyond the simulation is then start + k * period + r, with r below the period, and its height is
 * the simulated one after start + r rocks, plus k * rise. */
#include "tower/tower.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"

#include <assert.h>
#include <inttypes.h>

omino_status om_tower_new(struct om_jets jets, const omino_tower_options *options,
                          const struct om_shape *shapes, int count, omino_tower **out,
                          omino_error *error)
{
    omino_tower *tower = om_allocate(1, sizeof *tower);
    if (!tower || !om_tower_rules_start(&tower->rules, options, shapes, count)) {
        free(tower);
        free(jets.bits);
        return om_no_memory(error);
    }
    tower->jets = jets;
    tower->chamber = om_chamber_empty(&tower->rules, &jets, jets.unit,
                                      options->memory ? options->memory : OM_TOWER_MEMORY);
    om_proof_search_start(&tower->search, &tower->chamber);
    *out = tower;
    return OMINO_OK;
}

void omino_tower_free(omino_tower *tower)
{
    if (!tower)
        return;
    om_proof_search_free(&tower->search, &tower->chamber);
    om_chamber_free(&tower->chamber);
    free(tower->rules.rocks);
    free(tower->jets.bits);
    free(tower);
}

const omino_proof *omino_tower_proof(const omino_tower *tower)
{
    return tower ? &tower->search.certificate.proof : NULL;
}

enum om_tower_limit om_tower_limit_met(const struct om_chamber *chamber, struct om_run *run)
{
    if (om_run_aborted(run) == OM_OUT_OF_TIME)
        return OM_TOWER_TIME;
    return OM_MAX(chamber->rocks, chamber->height) >= OM_MAX_SIMULATED ? OM_TOWER_SIZE
                                                                       : OM_TOWER_MEMORY_USED;
}

omino_status om_tower_explain(omino_status status, const char *goal,
                              const struct om_chamber *chamber, struct om_run *run,
                              omino_error *error)
{
    static const char *const limits[] = {[OM_TOWER_TIME] = "at the time limit",
                                         [OM_TOWER_MEMORY_USED] = "at the memory limit",
                                         [OM_TOWER_SIZE] = "at the largest tower that fits"};
    if (status == OMINO_OK)
        return status;
    const char *cause = status == OMINO_LIMIT       ? limits[om_tower_limit_met(chamber, run)]
                        : status == OMINO_CANCELLED ? "when interrupted"
                                                    : "out of memory";
    return om_fail(error, status,
                   "no %s: stopped %s, after %" PRId64 " rocks (height %" PRId64 ") and %.3g s",
                   goal, cause, chamber->rocks, chamber->height, om_run_seconds(run));
}

omino_status om_tower_start_run(struct om_run *run, const omino_run *given, omino_error *error)
{
    omino_run serial = OMINO_RUN_DEFAULTS;
    OM_TRY(om_take_options(&serial, sizeof serial, given, error));
    serial.threads = 1;
    return om_run_start(run, &serial, OM_TOWER_SECONDS, error);
}

/* Afterwards the count has been simulated, or there is a proof. */
static omino_status reach(omino_tower *tower, uint64_t rocks, struct om_run *run)
{
    if (om_has_proof(&tower->search))
        return OMINO_OK;
    om_run_stage(run, "rocks dropped", 0);
    return om_proof_search_run(&tower->search, &tower->chamber, (int64_t)OM_MIN(rocks, INT64_MAX),
                               run);
}

bool om_tower_has_reached(const omino_tower *tower, const struct om_natural *rocks)
{
    return om_has_proof(&tower->search) ||
           om_natural_clamped(rocks) <= (uint64_t)tower->chamber.rocks;
}

bool om_tower_split(const omino_proof *proof, const struct om_natural *rocks,
                    struct om_natural *periods, uint64_t *left_over)
{
    assert(proof->period > 0 && proof->period <= UINT32_MAX &&
           om_natural_clamped(rocks) >= proof->start);
    if (!om_natural_set(periods, rocks->limbs, rocks->length))
        return false;
    om_natural_subtract_small(periods, proof->start);
    *left_over = om_natural_divide(periods, (uint32_t)proof->period);
    return true;
}

static bool known_height(const omino_tower *tower, const struct om_natural *rocks,
                         struct om_natural *height)
{
    const struct om_chamber *chamber = &tower->chamber;
    uint64_t count = om_natural_clamped(rocks), left_over;
    if (count <= (uint64_t)chamber->rocks)
        return om_natural_scale(height, 0, om_chamber_height_after(chamber, (int64_t)count));
    const omino_proof *proof = omino_tower_proof(tower);
    return om_tower_split(proof, rocks, height, &left_over) &&
           om_natural_scale(height, proof->rise,
                            om_chamber_height_after(chamber, (int64_t)(proof->start + left_over)));
}

omino_status om_tower_height(omino_tower *tower, const struct om_natural *rocks, struct om_run *run,
                             struct om_natural *height, omino_error *error)
{
    OM_TRY(om_tower_explain(reach(tower, om_natural_clamped(rocks), run), "proof", &tower->chamber,
                            run, error));
    return known_height(tower, rocks, height) ? OMINO_OK : om_no_memory(error);
}

omino_status omino_tower_big_height(omino_tower *tower, const uint64_t *rocks, size_t length,
                                    const omino_run *run, uint64_t *height, omino_error *error)
{
    OM_REFUSE_NULL(tower, error);
    OM_REFUSE_NULL(height, error);
    if (length)
        OM_REFUSE_NULL(rocks, error);
    struct om_run live;
    OM_TRY(om_tower_start_run(&live, run, error));
    struct om_natural count = {0}, result = {0};
    omino_status status = om_natural_set(&count, rocks, length)
                              ? om_tower_height(tower, &count, &live, &result, error)
                              : om_no_memory(error);
    for (size_t i = 0; status == OMINO_OK && i <= length; i++)
        height[i] = i < result.length ? result.limbs[i] : 0;
    om_natural_free(&count);
    om_natural_free(&result);
    return status;
}

omino_status omino_tower_height(omino_tower *tower, uint64_t rocks, const omino_run *run,
                                uint64_t *height, omino_error *error)
{
    OM_REFUSE_NULL(tower, error);
    OM_REFUSE_NULL(height, error);
    uint64_t limbs[2];
    OM_TRY(omino_tower_big_height(tower, &rocks, 1, run, limbs, error));
    if (limbs[1])
        return om_bad_input(error,
                            "the height after %" PRIu64
                            " rocks passes 64 bits; call omino_tower_big_height()",
                            rocks);
    *height = limbs[0];
    return OMINO_OK;
}
