#include "clear/minimal/reductions.h"

#include <string.h>

static void take_solution(struct om_incidence *matrix, size_t solution, struct om_chosen *chosen)
{
    chosen->numbers[chosen->count++] = matrix->numbers[solution];
    om_clear_bit(matrix->solutions.live, solution);
    for (size_t word = 0; word < matrix->solutions.words; word++)
        matrix->queues.live[word] &= ~om_set_of(&matrix->solutions, solution)[word];
}

/* The other live members of `side` that meet all the live ones that `index` meets, until the next
 * call; or NULL if there are none. */
static const uint64_t *supersets_of(const struct om_side *side, const struct om_side *other,
                                    size_t index, struct om_effort *effort)
{
    size_t words = other->words;
    uint64_t *restrict found = om_set_of(other, other->count);
    memcpy(found, side->live, words * sizeof *found);
    om_clear_bit(found, index);
    for (struct om_walk met = om_walk_set(side, index); om_walk_on(&met);) {
        if (!om_has_bit(other->live, met.at))
            continue;
        const uint64_t *restrict meeting = om_set_of(other, met.at);
        uint64_t any = 0;
        for (size_t word = 0; word < words; word++)
            any |= found[word] &= meeting[word];
        effort->work += words / 2 + 2;
        if (!any)
            return NULL;
    }
    return found;
}

static bool has_one_solution(const struct om_incidence *matrix, size_t queue, size_t *first)
{
    int count = 0;
    for (struct om_walk met = om_walk_set(&matrix->queues, queue); count < 2 && om_walk_on(&met);)
        if (om_has_bit(matrix->solutions.live, met.at) && !count++)
            *first = met.at;
    return count == 1;
}

/* A queue that has all the solutions of another is covered along with it. */
static void reduce_queues(struct om_incidence *matrix, struct om_chosen *chosen)
{
    struct om_side *queues = &matrix->queues;
    for (size_t queue = 0, first; queue < queues->count; queue++) {
        if (!om_has_bit(queues->live, queue) || om_effort_ends(matrix->effort))
            continue;
        if (has_one_solution(matrix, queue, &first)) {
            take_solution(matrix, first, chosen);
            continue;
        }
        const uint64_t *easier = supersets_of(queues, &matrix->solutions, queue, matrix->effort);
        for (size_t word = 0; easier && word < matrix->solutions.words; word++)
            queues->live[word] &= ~easier[word];
    }
}

/* A solution is not needed if another covers all that it does. Of equals, the first stays. */
static void reduce_solutions(struct om_incidence *matrix)
{
    struct om_side *solutions = &matrix->solutions;
    for (size_t solution = solutions->count; solution-- > 0 && !om_effort_ends(matrix->effort);)
        if (om_has_bit(solutions->live, solution) &&
            supersets_of(solutions, &matrix->queues, solution, matrix->effort))
            om_clear_bit(solutions->live, solution);
}

void om_reduce(struct om_incidence *matrix, struct om_chosen *chosen)
{
    for (size_t before = SIZE_MAX, now; (now = om_count_live(&matrix->solutions)) < before;
         before = now) {
        reduce_queues(matrix, chosen);
        reduce_solutions(matrix);
    }
}
