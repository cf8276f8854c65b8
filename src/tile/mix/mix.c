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
#include <string.h>

/* A small floor is looked at closely, and gets more steps for each cell. */
enum { STEPS_PER_CELL = 28, MORE_STEPS_PER_CELL = 500, MOST_MORE_STEPS = 1200000 };

/* Coming back to the counts mostly takes a small part of the steps, but may take twice as many. */
enum { SETTLING_PART = 4, LAST_SETTLINGS = 4, MOST_OVERRUN = 3 };

/* The first passes are short, so that a run that the clock ends has been everywhere. */
static const struct {
    double part;
    float heat;
} schedule[] = {{0.05, 2},    {0.1, 1.5f},   {0.15, 1},     {0.15, 0.7f},
                {0.15, 0.5f}, {0.15, 0.35f}, {0.15, 0.25f}, {0.1, 0.15f}};

/* In seconds: what a cover that the clock stops gets to come back to its counts. */
static const double grace = 0.25;

struct job {
    const struct om_problem *problem;
    struct om_mixer mixer;
    struct om_rest rest; /* has the counts that the start leaves */
    uint16_t *kept;      /* the cells of the last draft that kept the counts */
    struct om_pool pool;
};

uint64_t om_mix_steps(int64_t cells)
{
    return STEPS_PER_CELL * cells + OM_MIN(MORE_STEPS_PER_CELL * cells, MOST_MORE_STEPS);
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
        memcpy(job->kept, job->mixer.draft.cells, draft_bytes(&job->mixer.draft));
    return true;
}

/* Leaves in `pass` the last one that it took. */
static bool cool(struct job *job, uint64_t steps, struct om_pass *pass)
{
    for (size_t i = 0; i < OM_LENGTH(schedule) && !om_run_poll(job->mixer.run); i++) {
        *pass = (struct om_pass){OM_DRIFT, (uint64_t)((double)steps * schedule[i].part),
                                 schedule[i].heat};
        if (!take_pass(job, pass))
            return false;
        pass->kind = OM_SETTLE;
        pass->steps /= SETTLING_PART;
        if (!pass->keeps_counts && !take_pass(job, pass))
            return false;
    }
    return true;
}

static bool settle(struct job *job, uint64_t steps, struct om_pass *pass)
{
    double limit = om_run_extend(job->mixer.run, grace);
    bool has_memory = true;
    pass->steps = steps / LAST_SETTLINGS;
    for (int i = 0; i < LAST_SETTLINGS && has_memory && !pass->keeps_counts; i++)
        has_memory = take_pass(job, pass);
    om_run_resume(job->mixer.run, limit);
    return has_memory;
}

static bool anneal(struct job *job, uint64_t steps)
{
    struct om_draft *draft = &job->mixer.draft;
    struct om_pass pass = {.keeps_counts = true};
    if (!cool(job, steps, &pass) || !settle(job, steps, &pass))
        return false;
    if (pass.keeps_counts)
        return true;
    /* The way back was not found, as with few copies of many pieces. */
    memcpy(draft->cells, job->kept, draft_bytes(draft));
    pass = (struct om_pass){OM_KEEP, steps / 2, schedule[0].heat / 2};
    bool has_memory = take_pass(job, &pass);
    memcpy(draft->cells, job->kept, draft_bytes(draft));
    return has_memory;
}

static bool store(struct job *job, omino_tiling *cover)
{
    omino_tiling *of_rest = om_draft_cover(&job->mixer.draft);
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
        !OM_POOL_NEW(&job->pool, job->kept, draft_bytes(&mixer->draft) / sizeof *job->kept))
        return false;
    int64_t area = load(job, cover);
    memcpy(job->kept, mixer->draft.cells, draft_bytes(&mixer->draft));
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
