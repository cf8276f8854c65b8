/* Branch and bound. The simplex method only guides it, and the bound is worked out in whole
 * numbers.
 *
 * Give each queue any weight of 0 or more, and each solution the reduced cost 1 - (the weights of
 * its queues). A cover's size is the sum of its reduced costs and of each weight as often as its
 * queue is covered. So it is at least all the weights, plus the costs of the solutions that are
 * taken, plus every negative cost of an open one. The weights are the rounded dual values. */
#include "clear/minimal/branching.h"

#include "clear/minimal/simplex.h"

#include <math.h>
#include <string.h>

enum { ONE = 1 << 28 };

/* How far fixing a solution has raised the bound, for each unit by which it moved its share. */
struct pseudocost {
    double sum, count;
};

struct tree {
    const struct om_incidence *matrix;
    struct om_chosen *best;
    struct om_simplex simplex;
    int64_t bound, *costs;
    uint32_t *trail; /* the solutions that are fixed, in turn */
    size_t trail_length;
    uint64_t *covered;
    struct pseudocost (*pseudocosts)[2]; /* by solution and then for all; left out, and taken */
};

/* The highest bound under which a better cover may lie. */
static int64_t highest_hope(const struct tree *tree)
{
    return ((int64_t)tree->best->count - 1) * ONE;
}

static void find_bound(struct tree *tree)
{
    const struct om_simplex *simplex = &tree->simplex;
    tree->bound = 0;
    for (size_t solution = 0; solution < simplex->size; solution++)
        tree->costs[solution] = ONE;
    for (size_t slot = 0; slot < simplex->size; slot++) {
        double dual = om_reduced_costs(simplex)[slot];
        if (simplex->slotted[slot] < simplex->size || !(dual > 0))
            continue;
        int64_t weight = (int64_t)(OM_MIN(dual, OM_SIMPLEX_MAX_SOLUTIONS) * ONE);
        tree->bound += weight;
        for (struct om_walk met =
                 om_walk_set(&tree->matrix->queues, simplex->slotted[slot] - simplex->size);
             om_walk_on(&met);)
            tree->costs[met.at] -= weight;
    }
    for (size_t solution = 0; solution < simplex->size; solution++)
        if (simplex->fixings[solution] == OM_OPEN ? tree->costs[solution] < 0
                                                  : simplex->fixings[solution] == OM_TAKEN)
            tree->bound += tree->costs[solution];
}

static void relax(struct tree *tree)
{
    om_simplex_solve(&tree->simplex, (double)tree->best->count - 0.99);
    find_bound(tree);
}

static bool is_kept(const struct tree *tree, size_t solution, double least_share)
{
    int fixing = tree->simplex.fixings[solution];
    return fixing == OM_OPEN ? !(tree->simplex.shares[solution] < least_share) : fixing == OM_TAKEN;
}

/* Of the solutions that are taken, or open with that share: how many there are if they are a cover,
 * or else SIZE_MAX. */
static size_t size_of_cover(struct tree *tree, double least_share)
{
    const struct om_side *solutions = &tree->matrix->solutions;
    size_t count = 0;
    memset(tree->covered, 0, solutions->words * sizeof *tree->covered);
    for (size_t solution = 0; solution < solutions->count; solution++) {
        if (!is_kept(tree, solution, least_share))
            continue;
        count++;
        for (size_t word = 0; word < solutions->words; word++)
            tree->covered[word] |= om_set_of(solutions, solution)[word];
    }
    tree->matrix->effort->work += count * solutions->words;
    return memcmp(tree->covered, tree->matrix->queues.live, solutions->words * sizeof(uint64_t)) ==
                   0
               ? count
               : SIZE_MAX;
}

static void try_rounding(struct tree *tree)
{
    if (size_of_cover(tree, 0.5) >= tree->best->count)
        return;
    tree->best->count = 0;
    for (size_t solution = 0; solution < tree->simplex.size; solution++)
        if (is_kept(tree, solution, 0.5))
            tree->best->numbers[tree->best->count++] = tree->matrix->numbers[solution];
}

static void fix(struct tree *tree, size_t solution, enum om_fixing fixing)
{
    tree->simplex.fixings[solution] = fixing;
    tree->trail[tree->trail_length++] = solution;
}

/* Fixes each solution that a better cover must have or must lack. */
static void fix_by_cost(struct tree *tree)
{
    int64_t slack = highest_hope(tree) - tree->bound;
    for (size_t solution = 0; solution < tree->simplex.size; solution++) {
        int64_t cost = tree->costs[solution];
        if (tree->simplex.fixings[solution] == OM_OPEN && OM_MAX(cost, -cost) > slack)
            fix(tree, solution, cost < 0 ? OM_TAKEN : OM_LEFT_OUT);
    }
}

/* ---- Branching ---- */

struct branch {
    size_t solution;
    bool takes;
    double distance; /* that its share must move; 0 at the root */
    int64_t bound;   /* before */
};

static void learn(struct tree *tree, struct branch branch)
{
    if (!(branch.distance > 0.01))
        return;
    double gain = (double)OM_MAX(tree->bound - branch.bound, 0) / ONE / branch.distance;
    size_t rows[] = {branch.solution, tree->simplex.size};
    for (int i = 0; i < 2; i++) {
        tree->pseudocosts[rows[i]][branch.takes].sum += gain;
        tree->pseudocosts[rows[i]][branch.takes].count++;
    }
}

/* The average of all counts as one more try. */
static double expected_gain(const struct tree *tree, size_t solution, bool takes)
{
    struct pseudocost own = tree->pseudocosts[solution][takes],
                      all = tree->pseudocosts[tree->simplex.size][takes];
    return (own.sum + (all.sum + 1) / (all.count + 1)) / (own.count + 1);
}

/* The open solution that should raise the bound most on both sides; the size if none is open. */
static size_t choose_solution(const struct tree *tree)
{
    size_t chosen = tree->simplex.size;
    double highest = 0;
    for (size_t solution = 0; solution < tree->simplex.size; solution++) {
        if (tree->simplex.fixings[solution] != OM_OPEN)
            continue;
        double share = tree->simplex.shares[solution];
        double promise = share * expected_gain(tree, solution, false) * (1 - share) *
                         expected_gain(tree, solution, true);
        if (chosen == tree->simplex.size || promise > highest) {
            highest = promise;
            chosen = solution;
        }
    }
    return chosen;
}

/* Each round searches the covers with one solution, and goes on without it. */
static void search(struct tree *tree, struct branch branch)
{
    while (!om_effort_ends(tree->matrix->effort) && size_of_cover(tree, -INFINITY) != SIZE_MAX) {
        relax(tree);
        learn(tree, branch);
        try_rounding(tree);
        if (tree->bound > highest_hope(tree))
            return;
        size_t solution = choose_solution(tree);
        if (solution == tree->simplex.size)
            return;
        double share = tree->simplex.shares[solution];
        branch = (struct branch){solution, false, share, tree->bound};
        fix(tree, solution, OM_TAKEN);
        fix_by_cost(tree);
        size_t kept = tree->trail_length;
        search(tree, (struct branch){solution, true, 1 - share, tree->bound});
        while (tree->trail_length > kept)
            tree->simplex.fixings[tree->trail[--tree->trail_length]] = OM_OPEN;
        tree->simplex.fixings[solution] = OM_LEFT_OUT;
    }
}

size_t om_branch_and_bound(const struct om_incidence *matrix, struct om_chosen *best)
{
    size_t size = matrix->solutions.count, fewest = 1;
    struct tree tree = {matrix, best};
    struct om_pool pool = {0};
    OM_POOL_NEW(&pool, tree.costs, size);
    OM_POOL_NEW(&pool, tree.trail, size);
    OM_POOL_NEW(&pool, tree.covered, matrix->solutions.words);
    OM_POOL_NEW(&pool, tree.pseudocosts, size + 1);
    if (size <= OM_SIMPLEX_MAX_SOLUTIONS && !om_effort_ends(matrix->effort) &&
        om_simplex_init(&tree.simplex, matrix, &pool)) {
        relax(&tree);
        fewest = OM_MAX((tree.bound + ONE - 1) / ONE, 1);
        search(&tree, (struct branch){0});
        fewest = matrix->effort->is_spent ? fewest : best->count;
    }
    om_pool_release(&pool);
    return fewest;
}
