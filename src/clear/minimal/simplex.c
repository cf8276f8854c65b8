/* The dual simplex method with bounded variables. There are far more queues than solutions, so the
 * tableau has no rows for the surpluses: a queue's row is the sum of its solutions' rows.
 *
 * Every share has two bounds. So after any change of the fixings the basis is dual feasible again,
 * once each nonbasic share is at the bound that its reduced cost calls for. */
#include "clear/minimal/simplex.h"

#include "base/random.h"

#include <math.h>
#include <string.h>

enum {
    PIVOTS_FOR_A_SOLUTION = 64, /* rounding errors add up, and a fresh start wipes them out */
    CANDIDATE_QUEUES = 16       /* more of them save pivots, but each costs a row */
};

static const double tolerance = 1e-6, least_pivot = 1e-5, noise = 1e-11;

static double *row_of(const struct om_simplex *simplex, size_t solution)
{
    return simplex->tableau + solution * simplex->size;
}

/* The costs differ a little, which keeps the method from cycling among ties. */
static void start_afresh(struct om_simplex *simplex)
{
    struct om_random random = om_random_from(0);
    memset(simplex->tableau, 0, simplex->size * simplex->size * sizeof *simplex->tableau);
    for (size_t i = 0; i < simplex->size; i++) {
        simplex->slotted[i] = i;
        simplex->shares[i] = 0;
        row_of(simplex, i)[i] = 1;
        om_reduced_costs(simplex)[i] = 1 + 1e-5 * om_random_fraction(&random);
    }
    simplex->pivots = 0;
}

bool om_simplex_init(struct om_simplex *simplex, const struct om_incidence *matrix,
                     struct om_pool *pool)
{
    size_t size = matrix->solutions.count, entries = 0;
    for (size_t word = 0; word < size * matrix->solutions.words; word++)
        entries += om_bit_count(matrix->solutions.sets[word]);
    *simplex = (struct om_simplex){matrix, size};
    uint32_t *queues;
    OM_POOL_NEW(pool, queues, entries);
    OM_POOL_NEW(pool, simplex->queues_of, size + 1);
    OM_POOL_NEW(pool, simplex->fixings, size);
    OM_POOL_NEW(pool, simplex->shares, size);
    OM_POOL_NEW(pool, simplex->tableau, (size + 1) * size);
    OM_POOL_NEW(pool, simplex->slotted, size);
    OM_POOL_NEW(pool, simplex->pivot_row, size);
    OM_POOL_NEW(pool, simplex->surpluses, matrix->queues.count);
    if (!om_has_memory(pool, matrix->effort))
        return false;
    simplex->queues_of[0] = queues;
    for (size_t solution = 0; solution < size; solution++) {
        for (struct om_walk met = om_walk_set(&matrix->solutions, solution); om_walk_on(&met);)
            *queues++ = met.at;
        simplex->queues_of[solution + 1] = queues;
    }
    start_afresh(simplex);
    return true;
}

static void move_slot(struct om_simplex *simplex, size_t slot, double change)
{
    for (size_t solution = 0; solution < simplex->size; solution++)
        simplex->shares[solution] += change * row_of(simplex, solution)[slot];
    simplex->matrix->effort->work += simplex->size;
}

static void move_to_bounds(struct om_simplex *simplex)
{
    for (size_t slot = 0; slot < simplex->size; slot++) {
        size_t solution = simplex->slotted[slot];
        if (solution >= simplex->size)
            continue;
        bool is_high = simplex->fixings[solution] == OM_OPEN
                           ? om_reduced_costs(simplex)[slot] < -tolerance
                           : simplex->fixings[solution] == OM_TAKEN;
        if (is_high != (simplex->shares[solution] > 0.5))
            move_slot(simplex, slot, is_high ? 1 : -1);
    }
}

/* row += factor * other */
static void add_row(const struct om_simplex *simplex, double *restrict row, double factor,
                    const double *restrict other)
{
    for (size_t slot = 0; slot < simplex->size; slot++)
        row[slot] += factor * other[slot];
    simplex->matrix->effort->work += simplex->size / 3;
}

static void find_pivot_row(struct om_simplex *simplex, size_t variable)
{
    memset(simplex->pivot_row, 0, simplex->size * sizeof *simplex->pivot_row);
    if (variable < simplex->size) {
        add_row(simplex, simplex->pivot_row, 1, row_of(simplex, variable));
        return;
    }
    for (struct om_walk met = om_walk_set(&simplex->matrix->queues, variable - simplex->size);
         om_walk_on(&met);)
        add_row(simplex, simplex->pivot_row, 1, row_of(simplex, met.at));
}

/* A variable, and the change that brings it within its bounds. */
struct violation {
    size_t variable;
    double change;
};

static void find_surpluses(struct om_simplex *simplex)
{
    double *surpluses = simplex->surpluses;
    uint64_t work = 2 * simplex->matrix->queues.count;
    for (size_t queue = 0; queue < simplex->matrix->queues.count; queue++)
        surpluses[queue] = -1;
    for (size_t solution = 0; solution < simplex->size; solution++) {
        double share = simplex->shares[solution];
        if (fabs(share) < noise)
            continue;
        const uint32_t *queue = simplex->queues_of[solution],
                       *end = simplex->queues_of[solution + 1];
        for (work += end - queue; queue < end; queue++)
            surpluses[*queue] += share;
    }
    simplex->matrix->effort->work += work;
}

static struct violation violation_of_share(const struct om_simplex *simplex, size_t solution)
{
    double share = simplex->shares[solution], low = simplex->fixings[solution] == OM_TAKEN,
           high = simplex->fixings[solution] != OM_LEFT_OUT;
    return (struct violation){solution, OM_MIN(OM_MAX(share, low), high) - share};
}

/* Among every so many queues, from the first. */
static struct violation barest_queue(const struct om_simplex *simplex, size_t first)
{
    struct violation worst = {0};
    for (size_t queue = first; queue < simplex->matrix->queues.count; queue += CANDIDATE_QUEUES)
        if (-simplex->surpluses[queue] > worst.change)
            worst = (struct violation){simplex->size + queue, -simplex->surpluses[queue]};
    return worst;
}

/* The change for each unit of its row's length, squared. */
static double steepness(struct om_simplex *simplex, struct violation violation)
{
    find_pivot_row(simplex, violation.variable);
    double squares = noise;
    for (size_t slot = 0; slot < simplex->size; slot++)
        squares += simplex->pivot_row[slot] * simplex->pivot_row[slot];
    simplex->matrix->effort->work += simplex->size;
    return violation.change * violation.change / squares;
}

/* The steepest edge, among the shares and some of the barest queues. */
static struct violation choose_violation(struct om_simplex *simplex)
{
    struct violation chosen = {0};
    double steepest = 0;
    find_surpluses(simplex);
    for (size_t i = 0; i < simplex->size + CANDIDATE_QUEUES; i++) {
        struct violation violation = i < simplex->size ? violation_of_share(simplex, i)
                                                       : barest_queue(simplex, i - simplex->size);
        double value = fabs(violation.change) > tolerance ? steepness(simplex, violation) : 0;
        if (value > steepest) {
            steepest = value;
            chosen = violation;
        }
    }
    return chosen;
}

/* The ratio test, in which a larger pivot wins a near tie. Gives the size if no slot can help. */
static size_t choose_slot(const struct om_simplex *simplex, double change)
{
    size_t chosen = simplex->size;
    double least = INFINITY;
    for (size_t slot = 0; slot < simplex->size; slot++) {
        size_t variable = simplex->slotted[slot];
        bool is_share = variable < simplex->size;
        if (is_share && simplex->fixings[variable] != OM_OPEN)
            continue;
        double way = is_share && simplex->shares[variable] > 0.5 ? -1 : 1;
        double gain = way * (change > 0 ? simplex->pivot_row[slot] : -simplex->pivot_row[slot]);
        double cost = OM_MAX(way * om_reduced_costs(simplex)[slot], 0) + 1e-8;
        if (gain > least_pivot && cost < least * gain) {
            least = cost / gain;
            chosen = slot;
        }
    }
    return chosen;
}

static void pivot(struct om_simplex *simplex, struct violation leaving, size_t slot)
{
    double element = simplex->pivot_row[slot];
    move_slot(simplex, slot, leaving.change / element);
    simplex->pivot_row[slot] -= 1;
    for (size_t i = 0; i <= simplex->size; i++) {
        double *row = row_of(simplex, i);
        if (fabs(row[slot]) > noise)
            add_row(simplex, row, -row[slot] / element, simplex->pivot_row);
        else
            row[slot] = 0;
    }
    simplex->slotted[slot] = leaving.variable;
    simplex->pivots++;
}

static double total_share(const struct om_simplex *simplex)
{
    double total = 0;
    for (size_t solution = 0; solution < simplex->size; solution++)
        total += simplex->shares[solution];
    return total;
}

void om_simplex_solve(struct om_simplex *simplex, double enough)
{
    int most_pivots = (int)simplex->size * PIVOTS_FOR_A_SOLUTION;
    if (simplex->pivots > most_pivots)
        start_afresh(simplex);
    move_to_bounds(simplex);
    while (total_share(simplex) <= enough && simplex->pivots < 2 * most_pivots &&
           !om_effort_ends(simplex->matrix->effort)) {
        struct violation leaving = choose_violation(simplex);
        if (fabs(leaving.change) < tolerance)
            return;
        find_pivot_row(simplex, leaving.variable);
        size_t slot = choose_slot(simplex, leaving.change);
        if (slot == simplex->size)
            return;
        pivot(simplex, leaving, slot);
    }
}
