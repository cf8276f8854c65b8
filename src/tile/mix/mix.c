/* Simulated annealing, whose one move lays a few pieces anew on the same cells (window.c). So the
 * errors and their bound stay as they are, and the bound on the price holds for every result. The
 * pieces of the start are not in the draft, so they cannot move.
 *
 * If the stock is just the area, hardly any move keeps the counts. So they may drift during a pass,
 * and fines then drive them back. Only a draft that keeps them is ever copied to the result, which
 * is therefore valid whenever the run ends. */
#include "tile/mix/mix.h"

#include "base/bits.h"
#include "problem/fit.h"
#include "problem/score.h"
#include "tile/mix/kinds.h"
#include "tile/mix/passes.h"
#include "tile/mix/shares.h"

#include <assert.h>
#include <string.h>

/* A small floor is looked at closely, and gets more steps for each cell. */
enum { STEPS_PER_CELL = 28, MORE_STEPS_PER_CELL = 500, MOST_MORE_STEPS = 1200000 };
enum { PASSES = 8, LAST_SETTLINGS = 4 };

/* In seconds: what a cover that the clock stops gets to come back to its counts. */
static const double grace = 0.25;

struct job {
    const struct om_problem *problem;
    struct om_mixer mixer;
    uint16_t *kept; /* the cells of the last draft that kept the counts */
    bool has_kept;
    struct om_pool pool;
};

uint64_t om_mix_steps(int64_t cells)
{
    return TUNE("EFF", 1) * (STEPS_PER_CELL * cells + OM_MIN(MORE_STEPS_PER_CELL * cells, MOST_MORE_STEPS));
}

static size_t draft_bytes(const struct om_draft *draft)
{
    return (size_t)draft->width * draft->height * sizeof *draft->cells;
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
        quotas[piece] = (struct om_quota){aims[piece], om_least_count(pieces, piece),
                                          OM_MIN(pieces->pieces[piece].stock, area)};
    for (int64_t i = 0; i < problem->laid_count; i++) {
        struct om_quota *it = &quotas[pieces->piece_of_shape[problem->laid[i].shape]];
        *it = (struct om_quota){OM_MAX(it->aim - 1, 0), it->least - 1, it->most - 1};
    }
    return om_stencils_build(&job->mixer.stencils, pieces, aims, &job->pool);
}

static bool take_pass(struct job *job, struct om_pass *pass)
{
    if (!om_mix_pass(&job->mixer, pass))
        return false;
    if (pass->keeps_counts)
        memcpy(job->kept, job->mixer.draft.cells, draft_bytes(&job->mixer.draft));
    job->has_kept |= pass->keeps_counts;
    return true;
}

static bool anneal(struct job *job, uint64_t steps)
{
    static const struct { float part, heat; } schedule[PASSES] = {
        {1, 1}, {2, 1}, {3, 1}, {3, 0.85f}, {3, 0.7f}, {3, 0.55f}, {3, 0.4f}, {2, 0.25f}};
    struct om_run *run = job->mixer.run;
    struct om_pass pass = {.keeps_counts = true};
    for (int i = 0; i < PASSES && !om_run_poll(run); i++) {
        pass = (struct om_pass){OM_DRIFT, steps * schedule[i].part / 20, TUNE("HEAT", 0.6f) * schedule[i].heat};
        if (!take_pass(job, &pass))
            return false;
        pass.kind = OM_SETTLE;
        pass.steps /= 4;
        if (!pass.keeps_counts && !take_pass(job, &pass))
            return false;
    }
    double limit = om_run_extend(run, grace);
    bool has_memory = true;
    pass.steps = steps / LAST_SETTLINGS;
    for (int i = 0; i < LAST_SETTLINGS && has_memory && !pass.keeps_counts; i++)
        has_memory = take_pass(job, &pass);
    om_run_resume(run, limit);
    memcpy(job->mixer.draft.cells, job->kept, draft_bytes(&job->mixer.draft));
    return has_memory;
}

static bool store(struct job *job, omino_tiling *cover)
{
    for (int64_t i = 0; i < job->problem->laid_count; i++)
        om_draft_mark(&job->mixer.draft, job->problem->laid[i], true);
    omino_tiling *mixed = om_draft_cover(&job->mixer.draft);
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
    if (!om_draft_build(&mixer->draft, job->problem, &job->pool) ||
        !om_draft_build(&mixer->spare, job->problem, &job->pool) ||
        !OM_POOL_NEW(&job->pool, job->kept, draft_bytes(&mixer->draft) / sizeof *job->kept))
        return false;
    int64_t area = load(job, cover);
    memcpy(job->kept, mixer->draft.cells, draft_bytes(&mixer->draft));
    uint64_t steps = om_mix_steps(area), work = mixer->run->given.work;
    if (work && work < steps) {
        steps = work;
        cover->summary.stopped = OMINO_STOP_WORK;
    }
    om_run_stage(mixer->run, "mixing", steps);
    return set_quotas(job, area) && anneal(job, steps) && store(job, cover);
}

bool om_mix(const struct om_problem *problem, omino_tiling *cover, struct om_run *run)
{
    struct job job = {problem, {run, om_random_from(run->given.seed)}};
    /* One shape can cover a set of cells in only one way. */
    bool can_change = problem->pieces->shape_count > 1 && cover->summary.pieces > problem->laid_count;
    bool has_memory = !can_change || mix_shapes(&job, cover);
    om_pool_release(&job.pool);
    return has_memory && om_mix_kinds(cover, run);
}
