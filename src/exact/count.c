/* Chooses how to count, and puts the results together.
 *
 * Pieces are connected, so each lies within one part of the target. If none can run out, the parts
 * are independent and their counts multiply.
 *
 * The number of tilings up to symmetry is, by Burnside's lemma, the mean over the symmetries of the
 * number of tilings that each keeps. That is exact however many tilings are symmetric. */
#include "exact/count.h"

#include "base/error.h"
#include "base/options.h"
#include "exact/puzzle.h"
#include "exact/search/forest.h"
#include "exact/sweep/sweep.h"

#include <math.h>

/* In nodes. A short search is not worth trying to avoid; a long one would take weeks at best. With
 * one of each piece, few partial tilings share a state, so a sweep has less to offer. */
static const double short_search = 1e4, short_search_of_singles = 3e7, longest_search = 1e13;

enum { IDENTITY }; /* among the members of the group of symmetries */

struct counter {
    struct om_puzzle puzzle;
    struct om_sweep *sweep;
    omino_error *error;
};

/* A symmetry may map a part onto others. The first of them then decides for all, and must be kept
 * by the power of the symmetry that brings it back. NULL for a part that is not the first. */
static const struct om_symmetry *symmetry_of_part(const struct om_puzzle *puzzle,
                                                  const struct om_symmetry *symmetry, int32_t part)
{
    const struct om_region *region = &puzzle->region;
    int32_t first = region->part_starts[part], spot = region->spots[first];
    for (int power = 1;; power++) {
        spot = om_moved_spot(region, symmetry, spot);
        if (region->ranks[spot] < first)
            return NULL;
        if (region->ranks[spot] < region->part_starts[part + 1])
            return power == 1   ? symmetry
                   : power == 2 ? symmetry->twice
                                : &puzzle->group.members[IDENTITY];
    }
}

/* Small parts come first, so one without a tiling usually spares the work on large ones. */
static omino_status sweep_parts(struct counter *counter, const struct om_symmetry *symmetry,
                                struct om_natural *product)
{
    const struct om_region *region = &counter->puzzle.region;
    const uint64_t one = 1;
    struct om_natural factor = {0};
    omino_status status =
        om_natural_set(product, &one, 1) ? OMINO_OK : om_no_memory(counter->error);
    for (int32_t part = 0; part < region->part_count && product->length && status == OMINO_OK;
         part++) {
        struct om_sweep_job job = {region->part_starts[part], region->part_starts[part + 1],
                                   symmetry_of_part(&counter->puzzle, symmetry, part), INFINITY};
        if (!job.symmetry) {
            om_run_advance(&counter->puzzle.run, job.end - job.first);
            continue;
        }
        status = om_sweep_count(counter->sweep, job, &factor, counter->error);
        if (status == OMINO_OK && !om_natural_multiply(product, &factor))
            status = om_no_memory(counter->error);
    }
    om_natural_free(&factor);
    return status;
}

/* Counts the tilings that a symmetry keeps. */
static omino_status sweep(struct counter *counter, int member, double patience,
                          struct om_natural *count)
{
    struct om_puzzle *puzzle = &counter->puzzle;
    const struct om_symmetry *symmetry = &puzzle->group.members[member];
    om_run_stage(&puzzle->run, member == IDENTITY ? "counting" : "counting the symmetric tilings",
                 puzzle->region.cell_count);
    if (!puzzle->region.is_limited)
        return sweep_parts(counter, symmetry, count);
    struct om_sweep_job job = {0, puzzle->region.cell_count, symmetry, patience};
    return om_sweep_count(counter->sweep, job, count, counter->error);
}

static omino_status run_search(struct counter *counter, struct om_forest *forest,
                               struct om_count *count)
{
    uint64_t found;
    count->method = OM_COUNT_SEARCH;
    if (!om_forest_count(forest, &found) || !om_natural_set(&count->all, &found, 1))
        return om_no_memory(counter->error);
    return om_run_aborted(&counter->puzzle.run) ? OMINO_CANCELLED : OMINO_OK;
}

static bool has_only_singles(const struct om_region *region)
{
    for (int shape = 0; shape < region->shape_count; shape++)
        if (region->stock[region->shapes[shape].piece] != 1)
            return false;
    return true;
}

/* A sweep wins by as much as partial tilings share their states, which is hard to foresee with
 * limited pieces. So it gets a share of the time that the search would take. OMINO_LIMIT leaves the
 * count to the search. */
static omino_status try_sweep(struct counter *counter, double nodes, struct om_count *count)
{
    bool is_singles = has_only_singles(&counter->puzzle.region);
    if (nodes <= (is_singles ? short_search_of_singles : short_search))
        return OMINO_LIMIT;
    return sweep(counter, IDENTITY, nodes > longest_search ? INFINITY : nodes, &count->all);
}

/* With unlimited pieces, a sweep has already run out of memory and left its message. */
static omino_status sweep_or_search(struct counter *counter, struct om_forest *forest, double nodes,
                                    struct om_count *count)
{
    if (counter->puzzle.region.is_limited) {
        omino_status status = try_sweep(counter, nodes, count);
        if (status != OMINO_LIMIT)
            return status;
    }
    if (nodes <= longest_search)
        return run_search(counter, forest, count);
    if (counter->error)
        om_error_set(counter->error, "%s, and a search would take over 10^%d steps",
                     counter->error->message, (int)log10(nodes));
    return OMINO_LIMIT;
}

static omino_status count_all(struct counter *counter, enum om_count_method method,
                              struct om_count *count)
{
    struct om_puzzle *puzzle = &counter->puzzle;
    count->method = OM_COUNT_SWEEP;
    if (method == OM_COUNT_SWEEP || (method == OM_COUNT_ANY && !puzzle->region.is_limited)) {
        omino_status status = sweep(counter, IDENTITY, INFINITY, &count->all);
        if (status != OMINO_LIMIT || method == OM_COUNT_SWEEP)
            return status;
    }
    struct om_forest *forest = om_forest_new(&puzzle->region, &puzzle->group, &puzzle->run,
                                             method != OM_COUNT_PLAIN_SEARCH);
    if (!forest)
        return om_no_memory(counter->error);
    double nodes = om_forest_estimate(forest);
    omino_status status = method == OM_COUNT_ANY ? sweep_or_search(counter, forest, nodes, count)
                                                 : run_search(counter, forest, count);
    om_forest_free(forest);
    return status;
}

static omino_status count_unique(struct counter *counter, struct om_count *count)
{
    struct om_natural kept = {0};
    omino_status status =
        om_natural_add(&count->unique, &count->all) ? OMINO_OK : om_no_memory(counter->error);
    for (int member = 1; member < count->symmetries && status == OMINO_OK; member++) {
        status = sweep(counter, member, INFINITY, &kept);
        if (status == OMINO_OK && !om_natural_add(&count->unique, &kept))
            status = om_no_memory(counter->error);
    }
    om_natural_divide(&count->unique, count->symmetries);
    om_natural_free(&kept);
    return status;
}

static omino_status count_puzzle(struct counter *counter, enum om_count_method method,
                                 struct om_count *count)
{
    struct om_puzzle *puzzle = &counter->puzzle;
    count->symmetries = puzzle->group.count;
    count->why_none = puzzle->why_none;
    if (puzzle->why_none)
        return OMINO_OK;
    counter->sweep = om_sweep_new(&puzzle->region, &puzzle->run, puzzle->options.memory);
    if (!counter->sweep)
        return om_no_memory(counter->error);
    omino_status status = count_all(counter, method, count);
    if (status == OMINO_OK && puzzle->options.unique && count->all.length)
        status = count_unique(counter, count);
    if (status != OMINO_OK && om_run_aborted(&puzzle->run))
        status = om_run_verdict(&puzzle->run, "the count", counter->error);
    om_sweep_free(counter->sweep);
    return status;
}

omino_status om_count(const omino_grid *target, const omino_count_options *options,
                      const omino_run *run, enum om_count_method method, struct om_count *count,
                      omino_error *error)
{
    struct counter counter = {.error = error};
    double started = om_clock();
    *count = (struct om_count){0};
    omino_status status = om_puzzle_open(&counter.puzzle, target, options, run, error);
    if (status == OMINO_OK)
        status = count_puzzle(&counter, method, count);
    count->lacked_memory = status == OMINO_LIMIT && !om_run_aborted(&counter.puzzle.run);
    count->is_unique = counter.puzzle.options.unique;
    om_puzzle_close(&counter.puzzle);
    count->seconds = om_clock() - started;
    return status;
}

void om_count_free(struct om_count *count)
{
    om_natural_free(&count->all);
    om_natural_free(&count->unique);
}

omino_status omino_count(const omino_grid *target, const omino_count_options *options,
                         const omino_run *run, omino_number **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(target, error);
    struct om_count count;
    omino_status status = om_count(target, options, run, OM_COUNT_ANY, &count, error);
    *out = status == OMINO_OK ? om_allocate(1, sizeof **out) : NULL;
    if (*out) {
        struct om_natural *wanted = count.is_unique ? &count.unique : &count.all;
        (*out)->value = *wanted;
        *wanted = (struct om_natural){0};
    } else if (status == OMINO_OK) {
        status = om_no_memory(error);
    }
    om_count_free(&count);
    return status;
}

const uint64_t *omino_number_limbs(const omino_number *number, size_t *length)
{
    if (length)
        *length = number ? number->value.length : 0;
    return number ? number->value.limbs : NULL;
}

void omino_number_free(omino_number *number)
{
    if (number)
        om_natural_free(&number->value);
    free(number);
}
