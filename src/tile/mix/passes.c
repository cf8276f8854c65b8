/* Each pass cuts the grid into blocks at new places, so no cut leaves a trace. A block reads a copy
 * of the draft and writes only its own cells, and has a seed and a quota of its own. So the blocks
 * of a parallel pass cannot affect each other. Passes that heed the counts take them in turn. */
#include "tile/mix/passes.h"

#include "base/bits.h"
#include "base/parallel.h"
#include "tile/mix/window.h"

#include <string.h>

enum { SHORTEST_BLOCK = 128, BLOCK_PIECES = 16, WINDOWS_PER_POLL = 32 };

/* For a copy beyond the counts. A fine that rises for as long as its piece is beyond them finds a
 * way back even where each single move would put another piece beyond. */
static const float first_fine = 2, fine_rise = 1.0f / 64, forbidding_fine = 1e5f;

static const float lax_looks = 0.1f;

/* Where one side of the grid is cut. */
struct cuts {
    int length, step, shift, count;
};

struct survey {
    struct om_mixer *mixer;
    const struct om_pass *pass;
    struct cuts across, down;
    int block_count;
    int64_t *areas, area;  /* of each block, and of all */
    int64_t *areas_before; /* of the blocks before each, on a winding path */
    int64_t *copies;       /* of each piece */
    uint64_t seed;
    atomic_bool lacks_memory;
};

void om_copy_cells(struct om_draft *to, const struct om_draft *from)
{
    memcpy(to->cells, from->cells, (size_t)from->width * from->height * sizeof *from->cells);
}

static struct cuts choose_cuts(const struct om_mixer *mixer, int length, uint64_t start)
{
    int step = OM_MAX(SHORTEST_BLOCK, BLOCK_PIECES * mixer->stencils.longest_side);
    if (length <= step)
        return (struct cuts){length, step, 0, 1};
    /* Steps of the golden ratio keep the cuts of all the passes apart. */
    int shift = (int)(((start + mixer->passes * OM_GOLDEN_RATIO) >> 32) * step >> 32);
    return (struct cuts){length, step, shift, (length + shift + step - 1) / step};
}

static int place_of_cut(struct cuts cuts, int index)
{
    return OM_MIN(OM_MAX(index * cuts.step - cuts.shift, 0), cuts.length);
}

/* The blocks are numbered along a path that winds to and fro. */
static int wind(const struct survey *survey, int column, int row)
{
    return row % 2 ? survey->across.count - 1 - column : column;
}

static void take_census(struct survey *survey)
{
    const struct om_draft *draft = &survey->mixer->draft;
    const struct om_stencils *stencils = &survey->mixer->stencils;
    memset(survey->copies, 0, stencils->pieces->piece_count * sizeof *survey->copies);
    memset(survey->areas, 0, survey->block_count * sizeof *survey->areas);
    for (int y = 0; y < draft->height; y++) {
        int row = (y + survey->down.shift) / survey->down.step;
        for (int x = 0; x < draft->width; x++) {
            if (*om_draft_at(draft, x, y) < OM_DRAFT_ANCHOR)
                continue;
            const struct om_stencil *it = &stencils->of_shape[om_draft_piece(draft, x, y).shape];
            int column = (x + survey->across.shift) / survey->across.step;
            survey->areas[row * survey->across.count + wind(survey, column, row)] += it->size;
            survey->copies[it->piece]++;
        }
    }
    survey->area = 0;
    for (int i = 0; i < survey->block_count; i++) {
        survey->areas_before[i] = survey->area;
        survey->area += survey->areas[i];
    }
}

/* A block's part of an amount. The parts add up to it, and rare copies fall at even intervals. */
static int64_t part_of(const struct survey *survey, size_t block, int64_t amount, int64_t offset)
{
    int64_t before = amount * survey->areas_before[block] + offset;
    return (before + amount * survey->areas[block]) / survey->area - before / survey->area;
}

static bool allows(const struct om_quota *quota, int64_t copies)
{
    return copies >= quota->least && copies <= quota->most;
}

static bool keeps_counts(const struct survey *survey)
{
    for (int piece = 0; piece < survey->mixer->stencils.pieces->piece_count; piece++)
        if (!allows(&survey->mixer->quotas[piece], survey->copies[piece]))
            return false;
    return true;
}

/* False if no piece is beyond its counts. */
static bool raise_fines(struct om_spread *spread)
{
    bool has_raised = false;
    for (int piece = 0; piece < spread->stencils->pieces->piece_count; piece++)
        if (!allows(&spread->quotas[piece], spread->copies[piece])) {
            spread->quotas[piece].fine += fine_rise;
            has_raised = true;
        }
    return has_raised;
}

static void set_aims(const struct survey *survey, size_t block, struct om_quota *quotas)
{
    struct om_random random = om_random_from(survey->seed);
    for (int piece = 0; piece < survey->mixer->stencils.pieces->piece_count; piece++) {
        int64_t offset = om_random_below(&random, survey->area);
        quotas[piece] = (struct om_quota){
            part_of(survey, block, survey->mixer->quotas[piece].aim, offset), 0, OM_UNLIMITED};
    }
}

static void try_windows(struct om_site *site, const struct survey *survey, uint64_t steps)
{
    struct om_windows windows = {survey->pass->heat, survey->pass->is_lax ? lax_looks : 1};
    for (uint64_t count = 0; site->loose_count && windows.steps < steps; count++) {
        if ((count % WINDOWS_PER_POLL == 0 && om_run_poll(survey->mixer->run)) ||
            (survey->pass->kind == OM_SETTLE && !raise_fines(&site->spread)))
            break;
        om_mix_window(site, &windows);
    }
    om_run_advance(survey->mixer->run, windows.steps);
}

/* The block may have what the others leave of the counts. */
static void try_windows_within_counts(struct om_site *site, struct survey *survey, uint64_t steps)
{
    int pieces = site->stencils->pieces->piece_count;
    for (int piece = 0; piece < pieces; piece++) {
        struct om_quota *quota = &site->spread.quotas[piece],
                        *whole = &survey->mixer->quotas[piece];
        survey->copies[piece] -= site->spread.copies[piece];
        quota->least = whole->least - survey->copies[piece];
        quota->most = whole->most - survey->copies[piece];
        quota->aim = OM_MIN(OM_MAX(quota->aim, quota->least), quota->most);
        quota->fine = survey->pass->kind == OM_KEEP ? forbidding_fine : first_fine;
    }
    try_windows(site, survey, steps);
    for (int piece = 0; piece < pieces; piece++)
        survey->copies[piece] += site->spread.copies[piece];
}

static void mix_block(void *context, size_t index, int worker)
{
    (void)worker;
    struct survey *survey = context;
    struct om_mixer *mixer = survey->mixer;
    if (!survey->areas[index] || om_run_poll(mixer->run))
        return;
    int row = (int)index / survey->across.count;
    int column = wind(survey, (int)index % survey->across.count, row);
    struct om_mix_block block = {
        {place_of_cut(survey->across, column), place_of_cut(survey->down, row),
         place_of_cut(survey->across, column + 1), place_of_cut(survey->down, row + 1)},
        survey->areas[index],
        om_allocate(mixer->stencils.pieces->piece_count, sizeof *block.quotas)};
    uint64_t steps =
        (uint64_t)((double)survey->pass->steps * (double)block.area / (double)survey->area);
    struct om_site site = {0};
    if (block.quotas)
        set_aims(survey, index, block.quotas);
    if (block.quotas && om_site_load(&site, &mixer->stencils, &mixer->spare, &block,
                                     om_hash(survey->seed + index))) {
        if (survey->pass->kind == OM_DRIFT)
            try_windows(&site, survey, steps);
        else
            try_windows_within_counts(&site, survey, steps);
        om_site_store(&site, &mixer->draft);
    } else {
        survey->lacks_memory = true;
    }
    om_pool_release(&site.pool);
    free(block.quotas);
}

static void mix_blocks(struct survey *survey)
{
    struct om_mixer *mixer = survey->mixer;
    om_copy_cells(&mixer->spare, &mixer->draft);
    take_census(survey);
    if (survey->pass->kind == OM_DRIFT) {
        om_parallel_for(mixer->run, survey->block_count, mix_block, survey);
        take_census(survey);
        return;
    }
    int first = (int)om_random_below(&mixer->random, survey->block_count);
    for (int i = 0; i < survey->block_count; i++)
        if (survey->pass->kind == OM_KEEP || !keeps_counts(survey))
            mix_block(survey, (first + i) % survey->block_count, 0);
}

bool om_mix_pass(struct om_mixer *mixer, struct om_pass *pass)
{
    uint64_t start = om_hash(mixer->run->given.seed);
    struct survey survey = {mixer, pass, choose_cuts(mixer, mixer->draft.width, start),
                            choose_cuts(mixer, mixer->draft.height, om_hash(start)),
                            .seed = om_random_next(&mixer->random)};
    mixer->passes += pass->kind != OM_SETTLE;
    survey.block_count = survey.across.count * survey.down.count;
    struct om_pool pool = {0};
    OM_POOL_NEW(&pool, survey.areas, survey.block_count);
    OM_POOL_NEW(&pool, survey.areas_before, survey.block_count);
    OM_POOL_NEW(&pool, survey.copies, mixer->stencils.pieces->piece_count);
    bool has_memory = !pool.failed;
    if (has_memory) {
        mix_blocks(&survey);
        pass->keeps_counts = keeps_counts(&survey);
    }
    om_pool_release(&pool);
    return has_memory && !survey.lacks_memory;
}
