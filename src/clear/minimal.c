/* Branch and bound for a set cover, with the Lagrangian bound.
 *
 * Give each queue any weight of 0 or more, and each solution the reduced cost 1 - (the weights of
 * its queues). A cover's size is the sum of its reduced costs and of each weight as often as its
 * queue is covered. So it is at least all the weights plus all the negative reduced costs.
 * Subgradient steps move the weights towards the best such bound. They are whole numbers, so the
 * bound is exact and the result is the same on any processor. */
#include "clear/minimal.h"

#include "base/error.h"

#include <string.h>

enum {
    ONE = 1 << 20,
    WORDS_IN_A_STEP = 128,
    DEFAULT_STEPS = 200000000,
    /* The stride halves after so many rounds without a gain. The root can afford to be slow. */
    PATIENCE_AT_ROOT = 30,
    PATIENCE = 4,
    HALVINGS = 6
};

struct solver {
    struct om_chosen taken, *best;
    struct om_run *run;
    uint64_t work, most_work;
    size_t root_bound;
    bool is_cut_short, lacks_memory;
};

/* ---- The bound ---- */

struct relaxation {
    int64_t bound;
    int64_t *costs; /* reduced, by solution */
};

/* For a matrix in which all is live. */
static void price(struct om_incidence *matrix, const int64_t *weights, struct relaxation *out)
{
    const struct om_side *solutions = &matrix->solutions;
    out->bound = 0;
    for (size_t queue = 0; queue < matrix->queues.count; queue++)
        out->bound += weights[queue];
    for (size_t solution = 0; solution < solutions->count; solution++) {
        const uint64_t *set = om_set_of(solutions, solution);
        int64_t cost = ONE;
        uint64_t work = solutions->words;
        for (size_t word = 0; word < solutions->words; word++)
            for (uint64_t bits = set[word]; bits; bits &= bits - 1, work++)
                cost -= weights[64 * word + om_lowest_bit(bits)];
        out->costs[solution] = cost;
        out->bound += OM_MIN(cost, 0);
        matrix->work += work;
    }
}

/* The slope of a weight is 1 less the solutions of negative cost that cover its queue. Gives the sum
 * of their squares. */
static int64_t find_slopes(const struct om_incidence *matrix, const int64_t *weights,
                           const int64_t *costs, int64_t *slopes)
{
    const struct om_side *solutions = &matrix->solutions;
    for (size_t queue = 0; queue < matrix->queues.count; queue++)
        slopes[queue] = 1;
    for (size_t solution = 0; solution < solutions->count; solution++)
        for (size_t word = 0; costs[solution] < 0 && word < solutions->words; word++)
            for (uint64_t bits = om_set_of(solutions, solution)[word]; bits; bits &= bits - 1)
                slopes[64 * word + om_lowest_bit(bits)]--;
    int64_t squares = 0;
    for (size_t queue = 0; queue < matrix->queues.count; queue++)
        squares += weights[queue] || slopes[queue] > 0 ? slopes[queue] * slopes[queue] : 0;
    return squares;
}

static bool must_stop(struct solver *solver, struct om_incidence *matrix)
{
    solver->work += matrix->work;
    matrix->work = 0;
    solver->run->done = solver->work / WORDS_IN_A_STEP;
    solver->is_cut_short |= solver->work > solver->most_work || om_run_poll(solver->run);
    return solver->is_cut_short || solver->lacks_memory;
}

/* Improves the matrix's weights, until the bound is above `enough` or gains no more. */
static bool relax(struct solver *solver, struct om_incidence *matrix, int64_t enough,
                  struct relaxation *out)
{
    size_t queues = matrix->queues.count;
    int64_t *weights, *slopes, best = INT64_MIN;
    OM_POOL_NEW(&matrix->pool, weights, queues);
    OM_POOL_NEW(&matrix->pool, slopes, queues);
    OM_POOL_NEW(&matrix->pool, out->costs, matrix->solutions.count);
    if (matrix->pool.failed)
        return false;
    memcpy(weights, matrix->weights, queues * sizeof *weights);
    int patience = solver->root_bound ? PATIENCE : PATIENCE_AT_ROOT;
    for (int halvings = 0, idle = 0; halvings < HALVINGS && !must_stop(solver, matrix);) {
        price(matrix, weights, out);
        if (out->bound > best) {
            idle = out->bound > best + ONE / 1024 ? 0 : idle;
            best = out->bound;
            memcpy(matrix->weights, weights, queues * sizeof *weights);
        }
        int64_t squares = find_slopes(matrix, weights, out->costs, slopes);
        if (best > enough || !squares)
            break;
        halvings += ++idle % patience == 0;
        int64_t stride = (enough + ONE - out->bound) / squares >> halvings;
        for (size_t queue = 0; queue < queues; queue++)
            weights[queue] = OM_MIN(OM_MAX(weights[queue] + stride * slopes[queue], 0), ONE);
    }
    price(matrix, matrix->weights, out);
    return true;
}

/* ---- The search ---- */

static void keep_if_best(struct solver *solver)
{
    if (solver->taken.count >= solver->best->count)
        return;
    solver->best->count = solver->taken.count;
    memcpy(solver->best->numbers, solver->taken.numbers, solver->taken.count * sizeof(uint32_t));
}

/* Settles each solution that a better cover must have or must lack. True if there was one. */
static bool settle_by_cost(struct solver *solver, struct om_incidence *matrix,
                           const struct relaxation *relaxed, int64_t enough)
{
    bool has_settled = false;
    for (size_t solution = 0; solution < matrix->solutions.count; solution++) {
        int64_t cost = relaxed->costs[solution];
        if (relaxed->bound + OM_MAX(cost, -cost) <= enough)
            continue;
        has_settled = true;
        if (cost < 0)
            om_take_solution(matrix, solution, &solver->taken);
        else
            om_drop(&matrix->solutions, solution);
    }
    return has_settled;
}

/* The cheapest solution of the queue that has the fewest for its weight. */
static size_t choose_branch(const struct om_incidence *matrix, const int64_t *costs)
{
    size_t chosen = 0;
    int64_t highest = -1;
    for (size_t queue = 0; queue < matrix->queues.count; queue++) {
        const uint64_t *set = om_set_of(&matrix->queues, queue);
        size_t cheapest = 0;
        int64_t count = 0;
        for (size_t word = 0; word < matrix->queues.words; word++)
            for (uint64_t bits = set[word]; bits; bits &= bits - 1) {
                size_t solution = 64 * word + om_lowest_bit(bits);
                cheapest = !count++ || costs[solution] < costs[cheapest] ? solution : cheapest;
            }
        int64_t urgency = matrix->weights[queue] / OM_MAX(count, 1);
        if (urgency > highest) {
            highest = urgency;
            chosen = cheapest;
        }
    }
    return chosen;
}

static bool narrow_in_place(struct om_incidence *matrix)
{
    struct om_incidence wider = *matrix;
    bool has_memory = om_incidence_narrow(matrix, &wider);
    om_pool_release(&wider.pool);
    return has_memory;
}

static void search(struct solver *solver, struct om_incidence *matrix);

/* Searches the covers that have the solution, and then leaves it out of the matrix. */
static void branch_on(struct solver *solver, struct om_incidence *matrix, size_t solution)
{
    struct om_incidence with;
    size_t taken = solver->taken.count;
    if (must_stop(solver, matrix))
        return;
    if (om_incidence_narrow(&with, matrix)) {
        om_take_solution(&with, solution, &solver->taken);
        search(solver, &with);
    } else {
        solver->lacks_memory = true;
    }
    solver->work += with.work;
    om_pool_release(&with.pool);
    solver->taken.count = taken;
    om_drop(&matrix->solutions, solution);
}

static void search(struct solver *solver, struct om_incidence *matrix)
{
    while (!must_stop(solver, matrix) && om_reduce(matrix, &solver->taken, solver->run)) {
        int64_t enough = ((int64_t)solver->best->count - 1 - (int64_t)solver->taken.count) * ONE;
        struct relaxation relaxed;
        if (!narrow_in_place(matrix) || !relax(solver, matrix, enough, &relaxed)) {
            solver->lacks_memory = true;
            return;
        }
        if (!solver->root_bound)
            solver->root_bound = solver->taken.count + (relaxed.bound + ONE - 1) / ONE;
        if (!matrix->queues.count)
            keep_if_best(solver);
        if (!matrix->queues.count || relaxed.bound > enough)
            return;
        if (!settle_by_cost(solver, matrix, &relaxed, enough))
            branch_on(solver, matrix, choose_branch(matrix, relaxed.costs));
    }
}

/* ---- Around it ---- */

static void take_greedily(struct om_incidence *matrix, struct om_chosen *choice)
{
    for (int64_t widest; (widest = om_widest_solution(matrix)) >= 0;)
        om_take_solution(matrix, widest, choice);
}

/* Keeps only the chosen solutions, and takes them anew, the widest first. */
static void put_in_order(struct om_incidence *all, struct om_minimal *minimal)
{
    memset(all->solutions.live, 0, all->queues.words * sizeof(uint64_t));
    memset(all->queues.live, 0xff, all->solutions.words * sizeof(uint64_t));
    for (size_t i = 0; i < minimal->choice.count; i++) {
        uint32_t number = minimal->choice.numbers[i];
        all->solutions.live[number / 64] |= UINT64_C(1) << number % 64;
    }
    minimal->choice.count = 0;
    for (int64_t widest; (widest = om_widest_solution(all)) >= 0;) {
        om_take_solution(all, widest, &minimal->choice);
        for (size_t word = 0; word < all->solutions.words; word++)
            minimal->totals[minimal->choice.count - 1] += om_bit_count(~all->queues.live[word]);
    }
}

omino_status om_find_minimal(const struct om_layouts *layouts, size_t queue_count,
                             struct om_run *run, struct om_minimal *minimal, omino_error *error)
{
    om_run_stage(run, "seeking the smallest set", 0);
    *minimal = (struct om_minimal){{om_allocate(layouts->count, sizeof(uint32_t))},
                                   om_allocate(layouts->count, sizeof(size_t))};
    struct solver solver = {{om_allocate(layouts->count, sizeof(uint32_t))},
                            &minimal->choice,
                            run,
                            .most_work = (run->given.work ? run->given.work : DEFAULT_STEPS) *
                                         (uint64_t)WORDS_IN_A_STEP};
    struct om_incidence all, root = {0};
    solver.lacks_memory = !om_incidence_init(&all, layouts, queue_count) ||
                          !om_incidence_narrow(&root, &all) || !solver.taken.numbers ||
                          !minimal->choice.numbers || !minimal->totals;
    if (!solver.lacks_memory) {
        take_greedily(&all, &minimal->choice);
        search(&solver, &root);
        put_in_order(&all, minimal);
        bool is_proved = !solver.is_cut_short && !om_run_aborted(run);
        minimal->bound = is_proved ? minimal->choice.count
                                   : OM_MIN(OM_MAX(solver.root_bound, 1), minimal->choice.count);
    }
    om_pool_release(&all.pool);
    om_pool_release(&root.pool);
    free(solver.taken.numbers);
    return solver.lacks_memory ? om_no_memory(error) : OMINO_OK;
}

void om_minimal_free(struct om_minimal *minimal)
{
    free(minimal->choice.numbers);
    free(minimal->totals);
}
