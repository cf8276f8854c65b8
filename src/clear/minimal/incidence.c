#include "clear/minimal/incidence.h"

enum { WORK_BETWEEN_POLLS = 1 << 19 };

bool om_effort_ends(struct om_effort *effort)
{
    if (effort->work >= effort->next_poll) {
        effort->next_poll = effort->work + WORK_BETWEEN_POLLS;
        effort->run->done = effort->work;
        om_run_poll(effort->run);
    }
    effort->is_spent |= effort->work > effort->most_work || om_run_aborted(effort->run);
    return effort->is_spent || effort->lacks_memory;
}

bool om_has_memory(const struct om_pool *pool, struct om_effort *effort)
{
    effort->lacks_memory |= pool->failed;
    return !pool->failed;
}

static void allocate_side(struct om_side *side, size_t count, size_t others, struct om_pool *pool)
{
    *side = (struct om_side){count, om_words_for(others)};
    OM_POOL_NEW(pool, side->sets, (count + 1) * side->words); /* and one to work in */
    OM_POOL_NEW(pool, side->live, om_words_for(count));
}

static bool allocate(struct om_incidence *matrix, size_t queues, size_t solutions,
                     struct om_effort *effort)
{
    *matrix = (struct om_incidence){.effort = effort};
    allocate_side(&matrix->queues, queues, solutions, &matrix->pool);
    allocate_side(&matrix->solutions, solutions, queues, &matrix->pool);
    OM_POOL_NEW(&matrix->pool, matrix->numbers, solutions);
    return om_has_memory(&matrix->pool, effort);
}

static void join(struct om_incidence *matrix, size_t queue, size_t solution)
{
    om_set_bit(om_set_of(&matrix->queues, queue), solution);
    om_set_bit(om_set_of(&matrix->solutions, solution), queue);
    matrix->effort->work += 2;
}

bool om_incidence_init(struct om_incidence *matrix, const struct om_pc_layouts *layouts,
                       size_t queue_count, struct om_effort *effort)
{
    if (!allocate(matrix, queue_count, layouts->count, effort))
        return false;
    for (size_t solution = 0; solution < layouts->count; solution++) {
        matrix->numbers[solution] = solution;
        om_set_bit(matrix->solutions.live, solution);
        for (struct om_walk queue = {layouts->items[solution].covered, matrix->solutions.words};
             om_walk_on(&queue);) {
            om_set_bit(matrix->queues.live, queue.at);
            join(matrix, queue.at, solution);
        }
    }
    return true;
}

size_t om_count_live(const struct om_side *side)
{
    size_t count = 0;
    for (size_t word = 0; word < om_words_for(side->count); word++)
        count += om_bit_count(side->live[word]);
    return count;
}

bool om_incidence_narrow(struct om_incidence *matrix, const struct om_incidence *wider)
{
    allocate(matrix, om_count_live(&wider->queues), om_count_live(&wider->solutions),
             wider->effort);
    uint32_t *places; /* of the wider matrix's solutions in the new one */
    OM_POOL_NEW(&matrix->pool, places, wider->solutions.count);
    if (!om_has_memory(&matrix->pool, wider->effort))
        return false;
    size_t solution = 0, queue = 0;
    for (struct om_walk old = om_walk_live(&wider->solutions); om_walk_on(&old); solution++) {
        matrix->numbers[solution] = wider->numbers[old.at];
        om_set_bit(matrix->solutions.live, solution);
        places[old.at] = solution;
    }
    for (struct om_walk old = om_walk_live(&wider->queues); om_walk_on(&old); queue++) {
        for (struct om_walk met = om_walk_set(&wider->queues, old.at); om_walk_on(&met);)
            if (om_has_bit(wider->solutions.live, met.at))
                join(matrix, queue, places[met.at]);
        om_set_bit(matrix->queues.live, queue);
    }
    return true;
}

/* Moves the live members of `other` that those of `side` meet into `reached`. True if any did. */
static bool reach(const struct om_side *side, struct om_side *other, uint64_t *reached)
{
    uint64_t any = 0;
    for (struct om_walk member = om_walk_live(side); om_walk_on(&member);)
        for (size_t word = 0; word < side->words; word++) {
            uint64_t met = om_set_of(side, member.at)[word] & other->live[word];
            other->live[word] ^= met;
            reached[word] |= met;
            any |= met;
        }
    return any;
}

void om_incidence_split_off(struct om_incidence *part, struct om_incidence *whole)
{
    struct om_incidence linked = *whole;
    struct om_pool pool = {0};
    *part = (struct om_incidence){0};
    OM_POOL_NEW(&pool, linked.queues.live, whole->solutions.words);
    OM_POOL_NEW(&pool, linked.solutions.live, whole->queues.words);
    struct om_walk first = om_walk_live(&whole->queues);
    if (om_has_memory(&pool, whole->effort) && om_walk_on(&first)) {
        om_set_bit(linked.queues.live, first.at);
        om_clear_bit(whole->queues.live, first.at);
        while (reach(&linked.queues, &whole->solutions, linked.solutions.live) &&
               reach(&linked.solutions, &whole->queues, linked.queues.live))
            continue;
        om_incidence_narrow(part, &linked);
    }
    om_pool_release(&pool);
}
