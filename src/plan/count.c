/* The planner for counts and lists. The arguments go before the methods, since they settle targets
 * that are far too large to count. Then each method in turn may give the count, or leave it to the
 * next. */
#include "plan/count.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "base/usable_memory.h"
#include "exact/puzzle.h"
#include "exact/search/forest.h"
#include "plan/statement.h"
#include "problem/rest.h"

#include <math.h>
#include <string.h>

enum { STEPS_FOR_AN_ARGUMENT = 5000000 };

static const uint64_t most_default_memory = UINT64_C(3) << 30;

/* In nodes. A short search is not worth trying to avoid; a long one would take weeks at best. With
 * one of each piece, few partial tilings share a state, so a sweep has less to offer. */
static const double short_search = 1e4, short_search_of_singles = 3e7, longest_search = 1e13;

struct counter {
    omino_count_options options;
    struct om_statement statement;
    struct om_rest rest; /* beside the start, if there is one */
    struct om_run *run;
    struct om_proof proof;
    struct om_puzzle puzzle;
    enum om_count_method wanted;
    struct om_forest *forest; /* NULL until a method asks for the length of the search */
    double nodes;
    omino_error *error;
};

uint64_t om_count_default_memory(void)
{
    uint64_t half = om_usable_memory() / 2;
    return OM_MIN(half, most_default_memory);
}

static omino_status argue(struct counter *counter, const struct om_problem *problem)
{
    struct om_pool pool = {0};
    struct om_facts facts;
    bool has_memory = om_facts_build(&facts, problem, &pool);
    if (has_memory)
        om_argue(&facts, STEPS_FOR_AN_ARGUMENT, &counter->proof);
    om_pool_release(&pool);
    return has_memory ? OMINO_OK : om_no_memory(counter->error);
}

static omino_status state_problem(struct counter *counter, const omino_grid *target,
                                  const omino_count_options *options)
{
    omino_error *error = counter->error;
    omino_count_options *taken = &counter->options;
    OM_TRY(om_take_options(taken, sizeof *taken, options, error));
    if (target->colors)
        return om_bad_input(error, "the tilings of a mosaic cannot be counted or listed");
    uint64_t by = taken->flags & (OMINO_COUNT_BY_SWEEP | OMINO_COUNT_BY_SEARCH);
    if (taken->flags & ~(OMINO_COUNT_PACKINGS | OMINO_COUNT_ONLY_TURNS | by))
        return om_bad_input(error, "this library does not know all of the count's flags");
    if (by == OMINO_COUNT_BY_SWEEP || by == OMINO_COUNT_BY_SEARCH)
        counter->wanted = by == OMINO_COUNT_BY_SWEEP ? OM_COUNT_SWEEP : OM_COUNT_SEARCH;
    counter->statement.goal = taken->flags & OMINO_COUNT_PACKINGS ? OM_TO_PACK_ALL : OM_TO_COVER;
    OM_TRY(om_state_problem(&counter->statement, target, taken->pieces, taken->start, error));
    const struct om_problem *problem = &counter->statement.problem;
    if (problem->laid_count) {
        OM_TRY(om_rest_build(&counter->rest, problem, error));
        problem = &counter->rest.problem;
    }
    struct om_symmetry_rules rules = {taken->flags & OMINO_COUNT_ONLY_TURNS, taken->start};
    uint64_t memory = taken->memory ? taken->memory : om_count_default_memory();
    OM_TRY(om_puzzle_open(&counter->puzzle, problem, rules, counter->run, memory, error));
    return argue(counter, problem);
}

static void release(struct counter *counter)
{
    om_forest_free(counter->forest);
    om_puzzle_close(&counter->puzzle);
    om_rest_release(&counter->rest);
    om_statement_release(&counter->statement);
}

static omino_status estimate_search(struct counter *counter)
{
    struct om_puzzle *puzzle = &counter->puzzle;
    if (counter->forest)
        return OMINO_OK;
    counter->forest = om_forest_new(&puzzle->region, &puzzle->group, puzzle->run,
                                    counter->wanted != OM_COUNT_PLAIN_SEARCH);
    if (!counter->forest)
        return om_no_memory(counter->error);
    counter->nodes = om_forest_estimate(counter->forest);
    return OMINO_OK;
}

static bool has_only_singles(const struct om_region *region)
{
    for (int shape = 0; shape < region->shape_count; shape++)
        if (region->stock[region->shapes[shape].piece] != 1 && !region->shapes[shape].filler)
            return false;
    return true;
}

/* A sweep wins by as much as partial tilings share their states, which is hard to foresee with
 * limited pieces. So there it gets as many steps as the search would take. */
static omino_status count_by_sweep(struct counter *counter, struct om_natural *count)
{
    const struct om_region *region = &counter->puzzle.region;
    double patience = INFINITY;
    if (counter->wanted == OM_COUNT_ANY && region->is_limited) {
        OM_TRY(estimate_search(counter));
        if (counter->nodes <= (has_only_singles(region) ? short_search_of_singles : short_search))
            return OMINO_LIMIT;
        patience = counter->nodes > longest_search ? INFINITY : counter->nodes;
    }
    return om_puzzle_sweep(&counter->puzzle, patience, count, counter->error);
}

/* Before a search is given up, the sweep has run out of memory and left its message. */
static omino_status count_by_search(struct counter *counter, struct om_natural *count)
{
    OM_TRY(estimate_search(counter));
    if (counter->wanted == OM_COUNT_ANY && counter->nodes > longest_search) {
        om_error_append(counter->error, ", and a search would take over 10^%d steps",
                        (int)log10(counter->nodes));
        return OMINO_LIMIT;
    }
    uint64_t found;
    if (!om_forest_count(counter->forest, &found) || !om_natural_set(count, &found, 1))
        return om_no_memory(counter->error);
    return om_run_aborted(counter->run) ? OMINO_CANCELLED : OMINO_OK;
}

/* OMINO_LIMIT leaves the count to the next. */
static const struct {
    enum om_count_method name;
    omino_status (*count)(struct counter *counter, struct om_natural *count);
} methods[] = {
    {OM_COUNT_SWEEP, count_by_sweep},
    {OM_COUNT_SEARCH, count_by_search},
};

static omino_status count_puzzle(struct counter *counter, struct om_count *count)
{
    enum om_count_method wanted =
        counter->wanted == OM_COUNT_PLAIN_SEARCH ? OM_COUNT_SEARCH : counter->wanted;
    omino_status status = OMINO_LIMIT;
    for (size_t i = 0; i < OM_LENGTH(methods) && status == OMINO_LIMIT; i++)
        if (wanted == OM_COUNT_ANY || wanted == methods[i].name) {
            count->method = methods[i].name;
            status = methods[i].count(counter, &count->all);
        }
    if (status == OMINO_OK && counter->options.unique && count->all.length)
        status =
            om_puzzle_count_unique(&counter->puzzle, &count->all, &count->unique, counter->error);
    if (status != OMINO_OK && om_run_aborted(counter->run))
        return om_run_verdict(counter->run, "the count", counter->error);
    return status;
}

omino_status om_count_in_run(const omino_grid *target, const omino_count_options *options,
                             struct om_run *run, enum om_count_method method,
                             struct om_count *count, omino_error *error)
{
    struct counter counter = {OMINO_COUNT_DEFAULTS, .run = run, .wanted = method, .error = error};
    omino_status status = state_problem(&counter, target, options);
    *count = (struct om_count){.is_unique = counter.options.unique,
                               .symmetries = counter.puzzle.group.count};
    memcpy(count->why_none, counter.proof.reason, sizeof count->why_none);
    if (status == OMINO_OK && !counter.proof.errors)
        status = count_puzzle(&counter, count);
    count->lacked_memory = status == OMINO_LIMIT && !om_run_aborted(run);
    release(&counter);
    count->seconds = om_run_seconds(run);
    return status;
}

omino_status om_count(const omino_grid *target, const omino_count_options *options,
                      const omino_run *run, enum om_count_method method, struct om_count *count,
                      omino_error *error)
{
    struct om_run live;
    *count = (struct om_count){0};
    OM_TRY(om_run_start(&live, run, INFINITY, error));
    return om_count_in_run(target, options, &live, method, count, error);
}

struct om_list {
    struct counter counter;
    struct om_lister *lister; /* NULL if an argument shows that there is no tiling */
    omino_tiling *completed;  /* the latest tiling, if there is a start to add to it */
};

omino_status om_list_open(const omino_grid *target, const omino_count_options *options,
                          struct om_run *run, struct om_list **out, omino_error *error)
{
    struct om_list *list = *out = om_allocate(1, sizeof *list);
    if (!list)
        return om_no_memory(error);
    struct counter *counter = &list->counter;
    *counter = (struct counter){OMINO_COUNT_DEFAULTS, .run = run, .error = error};
    OM_TRY(state_problem(counter, target, options));
    if (counter->proof.errors)
        return OMINO_OK;
    list->lister = om_lister_new(&counter->puzzle, counter->options.unique);
    return list->lister ? OMINO_OK : om_no_memory(error);
}

omino_status om_list_next(struct om_list *list, const omino_tiling **out, omino_error *error)
{
    const struct om_problem *whole = &list->counter.statement.problem;
    *out = list->lister ? om_lister_next(list->lister) : NULL;
    if (!*out)
        return list->lister ? om_run_verdict(list->counter.run, "the list", error) : OMINO_OK;
    if (whole->laid_count) {
        omino_tiling_free(list->completed);
        *out = list->completed = om_rest_complete(whole, *out);
    }
    return *out ? OMINO_OK : om_no_memory(error);
}

void om_list_close(struct om_list *list)
{
    if (!list)
        return;
    omino_tiling_free(list->completed);
    om_lister_free(list->lister);
    release(&list->counter);
    free(list);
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
