#include "clear/incidence.h"

#include <string.h>

enum { WORK_BETWEEN_POLLS = 1 << 20 };

static void set_bit(uint64_t *words, size_t bit)
{
    words[bit / 64] |= UINT64_C(1) << bit % 64;
}

static void allocate_side(struct om_side *side, size_t count, size_t others, struct om_pool *pool)
{
    *side = (struct om_side){count, om_words_for(others)};
    OM_POOL_NEW(pool, side->sets, (count + 1) * side->words); /* and one to work in */
    OM_POOL_NEW(pool, side->live, om_words_for(count));
}

static bool allocate(struct om_incidence *matrix, size_t queues, size_t solutions)
{
    *matrix = (struct om_incidence){0};
    allocate_side(&matrix->queues, queues, solutions, &matrix->pool);
    allocate_side(&matrix->solutions, solutions, queues, &matrix->pool);
    OM_POOL_NEW(&matrix->pool, matrix->numbers, solutions);
    OM_POOL_NEW(&matrix->pool, matrix->weights, queues);
    return !matrix->pool.failed;
}

static void join(struct om_incidence *matrix, size_t queue, size_t solution)
{
    set_bit(om_set_of(&matrix->queues, queue), solution);
    set_bit(om_set_of(&matrix->solutions, solution), queue);
    matrix->work += 2;
}

bool om_incidence_init(struct om_incidence *matrix, const struct om_layouts *layouts,
                       size_t queue_count)
{
    if (!allocate(matrix, queue_count, layouts->count))
        return false;
    for (size_t solution = 0; solution < layouts->count; solution++) {
        const uint64_t *covered = layouts->items[solution].covered;
        matrix->numbers[solution] = solution;
        set_bit(matrix->solutions.live, solution);
        for (size_t word = 0; word < matrix->solutions.words; word++) {
            matrix->queues.live[word] |= covered[word];
            for (uint64_t bits = covered[word]; bits; bits &= bits - 1)
                join(matrix, 64 * word + om_lowest_bit(bits), solution);
        }
    }
    return true;
}

static size_t count_shared(const uint64_t *some, const uint64_t *others, size_t words)
{
    size_t count = 0;
    for (size_t word = 0; word < words; word++)
        count += om_bit_count(some[word] & others[word]);
    return count;
}

static size_t count_live(const struct om_side *side)
{
    return count_shared(side->live, side->live, om_words_for(side->count));
}

bool om_incidence_narrow(struct om_incidence *matrix, const struct om_incidence *wider)
{
    uint32_t *places; /* of the wider matrix's solutions in the new one */
    if (!allocate(matrix, count_live(&wider->queues), count_live(&wider->solutions)) ||
        !OM_POOL_NEW(&matrix->pool, places, wider->solutions.count))
        return false;
    matrix->work = wider->work;
    for (size_t old = 0, solution = 0; old < wider->solutions.count; old++)
        if (om_has_bit(wider->solutions.live, old)) {
            matrix->numbers[solution] = wider->numbers[old];
            set_bit(matrix->solutions.live, solution);
            places[old] = solution++;
        }
    for (size_t old = 0, queue = 0; old < wider->queues.count; old++) {
        if (!om_has_bit(wider->queues.live, old))
            continue;
        const uint64_t *set = om_set_of(&wider->queues, old);
        for (size_t word = 0; word < wider->queues.words; word++)
            for (uint64_t bits = set[word] & wider->solutions.live[word]; bits; bits &= bits - 1)
                join(matrix, queue, places[64 * word + om_lowest_bit(bits)]);
        matrix->weights[queue] = wider->weights[old];
        set_bit(matrix->queues.live, queue++);
    }
    return true;
}

void om_take_solution(struct om_incidence *matrix, size_t solution, struct om_chosen *choice)
{
    choice->numbers[choice->count++] = matrix->numbers[solution];
    om_drop(&matrix->solutions, solution);
    for (size_t word = 0; word < matrix->solutions.words; word++)
        matrix->queues.live[word] &= ~om_set_of(&matrix->solutions, solution)[word];
}

int64_t om_widest_solution(struct om_incidence *matrix)
{
    const struct om_side *solutions = &matrix->solutions;
    int64_t widest = -1;
    for (size_t i = 0, most = 0; i < solutions->count; i++) {
        if (!om_has_bit(solutions->live, i))
            continue;
        size_t count = count_shared(om_set_of(solutions, i), matrix->queues.live, solutions->words);
        if (count > most) {
            most = count;
            widest = (int64_t)i;
        }
    }
    matrix->work += solutions->count * solutions->words;
    return widest;
}

/* ---- Reductions ---- */

/* The other live members of `side` that meet all the live ones that `index` meets, until the next
 * call; or NULL if there are none. */
static const uint64_t *supersets_of(const struct om_side *side, const struct om_side *other,
                                    size_t index, uint64_t *work)
{
    uint64_t *found = om_set_of(other, other->count), any = 0;
    const uint64_t *set = om_set_of(side, index);
    memcpy(found, side->live, other->words * sizeof *found);
    found[index / 64] ^= UINT64_C(1) << index % 64;
    for (size_t word = 0; word < side->words; word++)
        for (uint64_t bits = set[word] & other->live[word]; bits; bits &= bits - 1) {
            const uint64_t *meeting = om_set_of(other, 64 * word + om_lowest_bit(bits));
            any = 0;
            for (size_t i = 0; i < other->words; i++)
                any |= found[i] &= meeting[i];
            *work += other->words;
            if (!any)
                return NULL;
        }
    return found;
}

static bool must_stop(const struct om_incidence *matrix, uint64_t *polled, struct om_run *run)
{
    if (matrix->work - *polled < WORK_BETWEEN_POLLS)
        return false;
    *polled = matrix->work;
    return om_run_poll(run);
}

static size_t first_shared(const uint64_t *some, const uint64_t *others)
{
    size_t word = 0;
    while (!(some[word] & others[word]))
        word++;
    return 64 * word + om_lowest_bit(some[word] & others[word]);
}

/* A queue that has all the solutions of another is covered along with it. */
static bool reduce_queues(struct om_incidence *matrix, struct om_chosen *choice, struct om_run *run)
{
    struct om_side *queues = &matrix->queues;
    uint64_t polled = matrix->work;
    for (size_t queue = 0; queue < queues->count; queue++) {
        if (!om_has_bit(queues->live, queue))
            continue;
        const uint64_t *set = om_set_of(queues, queue);
        size_t count = count_shared(set, matrix->solutions.live, queues->words);
        if (!count || must_stop(matrix, &polled, run))
            return false;
        if (count == 1) {
            om_take_solution(matrix, first_shared(set, matrix->solutions.live), choice);
            continue;
        }
        const uint64_t *easier = supersets_of(queues, &matrix->solutions, queue, &matrix->work);
        for (size_t word = 0; easier && word < matrix->solutions.words; word++)
            queues->live[word] &= ~easier[word];
    }
    return true;
}

/* A solution is not needed if another covers all that it does. Of equals, the first stays. */
static bool reduce_solutions(struct om_incidence *matrix, struct om_run *run)
{
    struct om_side *solutions = &matrix->solutions;
    uint64_t polled = matrix->work;
    for (size_t solution = solutions->count; solution-- > 0;) {
        if (must_stop(matrix, &polled, run))
            return false;
        if (om_has_bit(solutions->live, solution) &&
            supersets_of(solutions, &matrix->queues, solution, &matrix->work))
            om_drop(solutions, solution);
    }
    return true;
}

bool om_reduce(struct om_incidence *matrix, struct om_chosen *choice, struct om_run *run)
{
    for (size_t before = SIZE_MAX, now; (now = count_live(&matrix->solutions)) < before;
         before = now)
        if (!reduce_queues(matrix, choice, run) || !reduce_solutions(matrix, run))
            return false;
    return true;
}
