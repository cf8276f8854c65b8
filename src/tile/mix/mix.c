/* Simulated annealing, whose one move lays a few pieces anew on the same cells (window.c). So the
 * errors and their bound stay as they are, and the bound on the price holds for every result. The
 * pieces of the start are not in the draft, so they cannot move.
 *
 * If the stock is just the area, hardly any move keeps the counts. So they may drift during a pass,
 * and fines then drive them back. Only a draft that keeps them is ever copied to the result, which
 * is therefore valid whenever the run ends. */
#include "tile/mix/mix.h"

#include "base/bits.h"
#include "base/error.h"
#include "problem/rest.h"
#include "problem/score.h"
#include "tile/mix/kinds.h"
#include "tile/mix/passes.h"
#include "tile/mix/shares.h"

#include <assert.h>

/* A small floor is looked at closely, and gets more steps for each cell. */
enum { STEPS_PER_CELL = 28, MORE_STEPS_PER_CELL = 500, MOST_MORE_STEPS = 1200000 };

/* Coming back to the counts mostly takes a small part of the steps, but may take three times as
 * many. */
enum { SETTLING_PART = 4, LAST_SETTLINGS = 4, MOST_OVERRUN = 4 };

enum { SHORT_DRIFTS = 16, SHORT_DRIFT_PART = 100 };

/* The first passes are short, so that a run that the clock ends has been everywhere. */
static const struct {
    double part;
    float heat;
} schedule[] = {{0.05, 2},    {0.1, 1.5f},   {0.15, 1},     {0.15, 0.7f},
                {0.15, 0.5f}, {0.15, 0.35f}, {0.15, 0.25f}, {0.1, 0.15f}};

static const float fallback_heat = 1;

/* In seconds: what a cover that the clock stops gets to come back to its counts. */
static const double grace = 0.25;

struct job {
    const struct om_problem *problem;
    struct om_mixer mixer;
    struct om_rest rest;   /* has the counts that the start leaves */
    struct om_draft valid; /* the last draft that kept the counts */
    struct om_pool pool;
};

uint64_t om_mix_steps(int64_t cells)
{
    return STEPS_PER_CELL * cells + OM_MIN(MORE_STEPS_PER_CELL * cells, MOST_MORE_STEPS);
}

/* Gives the cells of the whole cover, the start's too. */
static int64_t load(struct job *job, const omino_tiling *cover)
{
    int64_t area = 0;
    for (int64_t i = 0; i < cover->summary.pieces; i++) {
        om_draft_mark(&job->mixer.draft, cover->placements[i], true);
        area += cover->pieces->shapes[cover->placements[i].shape].cell_count;
    }
    for (int64_t i = 0; i < job->problem->laid_count; i++)
        om_draft_mark(&job->mixer.draft, job->problem->laid[i], false);
    return area;
}

static bool set_quotas(struct job *job, int64_t area)
{
    const struct om_problem *problem = job->problem;
    const omino_pieces *pieces = problem->pieces;
    struct om_quota *quotas = OM_POOL_NEW(&job->pool, job->mixer.quotas, pieces->piece_count);
    struct om_share *shares;
    int64_t *aims;
    OM_POOL_NEW(&job->pool, shares, pieces->kind_count);
    OM_POOL_NEW(&job->pool, aims, pieces->piece_count);
    if (job->pool.failed)
        return false;
    for (int kind = 0; kind < pieces->kind_count; kind++) {
        int piece = pieces->kinds[kind].piece;
        shares[kind] =
            om_share_of(&pieces->kinds[kind], om_piece_size(pieces, piece), &job->mixer.random);
    }
    om_share_area(shares, pieces->kind_count, area);
    for (int kind = 0; kind < pieces->kind_count; kind++)
        aims[pieces->kinds[kind].piece] += shares[kind].copies;
    for (int piece = 0; piece < pieces->piece_count; piece++)
        quotas[piece] = (struct om_quota){aims[piece], om_least_count(job->rest.pieces, piece),
                                          OM_MIN(job->rest.pieces->pieces[piece].stock, area)};
    for (int64_t i = 0; i < problem->laid_count; i++) {
        struct om_quota *it = &quotas[pieces->piece_of_shape[problem->laid[i].shape]];
        it->aim -= it->aim > 0;
    }
    return om_stencils_build(&job->mixer.stencils, pieces, aims, &job->pool);
}

static bool take_pass(struct job *job, struct om_pass *pass)
{
    if (!om_mix_pass(&job->mixer, pass))
        return false;
    if (pass->keeps_counts)
        om_copy_cells(&job->valid, &job->mixer.draft);
    return true;
}

/* Drifts as `pass` says, and then comes back to the counts if it can. */
static bool drift_and_settle(struct job *job, struct om_pass *pass, uint64_t steps_back)
{
    if (!take_pass(job, pass))
        return false;
    pass->kind = OM_SETTLE;
    pass->steps = steps_back;
    return pass->keeps_counts || take_pass(job, pass);
}

/* Leaves in `pass` the last one that it took. */
static bool cool(struct job *job, uint64_t steps, struct om_pass *pass)
{
    for (size_t i = 0; i < OM_LENGTH(schedule) && !om_run_poll(job->mixer.run); i++) {
        *pass = (struct om_pass){OM_DRIFT, (uint64_t)((double)steps * schedule[i].part),
                                 schedule[i].heat};
        if (!drift_and_settle(job, pass, pass->steps / SETTLING_PART))
            return false;
    }
    return true;
}

static bool settle_at_last(struct job *job, uint64_t steps, struct om_pass *pass)
{
    double limit = om_run_extend(job->mixer.run, grace);
    bool has_memory = true;
    pass->steps = steps / LAST_SETTLINGS;
    for (int i = 0; i < LAST_SETTLINGS && has_memory && !pass->keeps_counts; i++)
        has_memory = take_pass(job, pass);
    om_run_resume(job->mixer.run, limit);
    return has_memory;
}

/* For a tight stock, which jams after a long drift. A short one that jams is undone. Few copies of
 * many pieces may never come back, so the last pass does not drift at all. */
static bool mix_close_to_counts(struct job *job, uint64_t steps)
{
    for (int i = 0; i < SHORT_DRIFTS && !om_run_poll(job->mixer.run); i++) {
        struct om_pass pass = {OM_DRIFT, steps / SHORT_DRIFT_PART, fallback_heat, .is_lax = true};
        om_copy_cells(&job->mixer.draft, &job->valid);
        if (!drift_and_settle(job, &pass, steps / SHORT_DRIFTS))
            return false;
    }
    om_copy_cells(&job->mixer.draft, &job->valid);
    return take_pass(job, &(struct om_pass){OM_KEEP, steps / 2, fallback_heat});
}

/* Leaves the result in `valid`. */
static bool anneal(struct job *job, uint64_t steps)
{
    struct om_pass pass = {.keeps_counts = true};
    return cool(job, steps, &pass) && settle_at_last(job, steps, &pass) &&
           (pass.keeps_counts || mix_close_to_counts(job, steps));
}

static bool store(struct job *job, omino_tiling *cover)
{
    omino_tiling *of_rest = om_draft_cover(&job->valid);
    omino_tiling *mixed = of_rest ? om_rest_complete(job->problem, of_rest) : NULL;
    omino_tiling_free(of_rest);
    if (!mixed)
        return false;
    assert(mixed->summary.errors == cover->summary.errors);
    assert(!om_score_of(job->problem, mixed).lacking);
    struct om_placement *unmixed = cover->placements;
    cover->placements = mixed->placements;
    cover->summary.pieces = mixed->summary.pieces;
    cover->summary.price = mixed->summary.price;
    mixed->placements = unmixed;
    omino_tiling_free(mixed);
    return true;
}

static bool mix_shapes(struct job *job, omino_tiling *cover)
{
    struct om_mixer *mixer = &job->mixer;
    if (om_rest_build(&job->rest, job->problem, NULL) != OMINO_OK ||
        !om_draft_build(&mixer->draft, job->problem, &job->pool) ||
        !om_draft_build(&mixer->spare, job->problem, &job->pool) ||
        !om_draft_build(&job->valid, job->problem, &job->pool))
        return false;
    int64_t area = load(job, cover);
    om_copy_cells(&job->valid, &mixer->draft);
    uint64_t steps = om_mix_steps(area), work = mixer->run->given.work;
    if (work && work / MOST_OVERRUN < steps) {
        steps = work / MOST_OVERRUN;
        if (cover->summary.stopped != OMINO_STOP_TIME)
            cover->summary.stopped = OMINO_STOP_WORK;
    }
    om_run_stage(mixer->run, "mixing", steps);
    return set_quotas(job, area) && anneal(job, steps) && store(job, cover);
}

bool om_mix(const struct om_problem *problem, omino_tiling *cover, struct om_run *run)
{
    struct job job = {problem, {run, om_random_from(run->given.seed)}};
    /* One shape can cover a set of cells in only one way. */
    bool can_change =
        problem->pieces->shape_count > 1 && cover->summary.pieces > problem->laid_count;
    bool has_memory = !can_change || mix_shapes(&job, cover);
    om_rest_release(&job.rest);
    om_pool_release(&job.pool);
    return has_memory && om_mix_kinds(cover, run);
}
