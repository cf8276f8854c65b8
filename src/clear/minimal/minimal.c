/* An exact set cover. After the reductions, each connected part of the matrix is solved alone:
 * swaps find a good cover, and branch and bound finds a better one or proves that there is none. */
#include "clear/minimal/minimal.h"

#include "base/error.h"
#include "clear/minimal/branching.h"
#include "clear/minimal/reductions.h"
#include "clear/minimal/swaps.h"

#include <string.h>

enum { WORK_IN_A_STEP = 128, DEFAULT_STEPS = 300000000 };

static void solve_part(const struct om_incidence *part, struct om_minimal *minimal)
{
    struct om_chosen best = {minimal->chosen.numbers + minimal->chosen.count};
    om_cover_greedily(part, &best, NULL);
    om_cover_by_swaps(part, &best);
    minimal->bound += om_branch_and_bound(part, &best);
    minimal->chosen.count += best.count;
}

/* No two parts share a solution, so the order does not depend on qsort(). */
static int compare_sizes(const void *left, const void *right)
{
    const struct om_incidence *a = left, *b = right;
    if (a->solutions.count != b->solutions.count)
        return a->solutions.count < b->solutions.count ? -1 : 1;
    return *a->numbers < *b->numbers ? -1 : 1;
}

/* The small parts go first, so that a hard one does not use up their work. */
static void solve_parts(struct om_incidence *reduced, struct om_minimal *minimal)
{
    struct om_effort *effort = reduced->effort;
    struct om_incidence *parts;
    size_t count = 0;
    OM_POOL_NEW(&reduced->pool, parts, reduced->solutions.count);
    om_has_memory(&reduced->pool, effort);
    while (!effort->lacks_memory && om_count_live(&reduced->queues))
        om_incidence_split_off(&parts[count++], reduced);
    if (!effort->lacks_memory)
        qsort(parts, count, sizeof *parts, compare_sizes);
    for (size_t i = 0; i < count; i++) {
        if (!effort->lacks_memory)
            solve_part(&parts[i], minimal);
        om_pool_release(&parts[i].pool);
    }
}

static void solve(struct om_incidence *all, struct om_minimal *minimal)
{
    struct om_incidence reduced;
    om_reduce(all, &minimal->chosen);
    minimal->bound = minimal->chosen.count;
    if (om_incidence_narrow(&reduced, all))
        solve_parts(&reduced, minimal);
    om_pool_release(&reduced.pool);
}

/* Keeps only the chosen solutions, with all their queues, and takes them anew. */
static void put_in_order(struct om_incidence *all, struct om_minimal *minimal)
{
    memset(all->solutions.live, 0, all->queues.words * sizeof *all->solutions.live);
    for (size_t i = 0; i < minimal->chosen.count; i++) {
        om_set_bit(all->solutions.live, minimal->chosen.numbers[i]);
        for (size_t word = 0; word < all->solutions.words; word++)
            all->queues.live[word] |= om_set_of(&all->solutions, minimal->chosen.numbers[i])[word];
    }
    struct om_incidence kept;
    if (om_incidence_narrow(&kept, all))
        om_cover_greedily(&kept, &minimal->chosen, minimal->totals);
    om_pool_release(&kept.pool);
}

omino_status om_find_minimal(const struct om_pc_layouts *layouts, size_t queue_count,
                             struct om_run *run, struct om_minimal *minimal, omino_error *error)
{
    uint64_t steps =
        OM_MIN(run->given.work ? run->given.work : DEFAULT_STEPS, UINT64_MAX / WORK_IN_A_STEP);
    struct om_effort effort = {run, .most_work = steps * WORK_IN_A_STEP};
    om_run_stage(run, "seeking the smallest set", effort.most_work);
    *minimal = (struct om_minimal){{om_allocate(layouts->count, sizeof(uint32_t))},
                                   om_allocate(layouts->count, sizeof(size_t))};
    struct om_incidence all = {0};
    effort.lacks_memory = !minimal->chosen.numbers || !minimal->totals;
    if (!effort.lacks_memory && om_incidence_init(&all, layouts, queue_count, &effort))
        solve(&all, minimal);
    if (!effort.lacks_memory)
        put_in_order(&all, minimal);
    om_pool_release(&all.pool);
    return effort.lacks_memory ? om_no_memory(error) : OMINO_OK;
}

void om_minimal_free(struct om_minimal *minimal)
{
    free(minimal->chosen.numbers);
    free(minimal->totals);
}
