/* A local search with row weighting, after Gao, Yao, Weise and Li. It holds one solution fewer than
 * the best cover, and swaps one at a time. Each queue that stays bare weighs more with every swap,
 * which drives the search out of a local optimum. */
#include "clear/minimal/swaps.h"

#include "base/random.h"

enum { PATIENCE_FOR_A_SOLUTION = 30, MOST_PATIENCE = 100000 };

struct queue {
    int64_t weight;
    uint32_t covers, coverers; /* how many taken solutions cover it, and their XOR */
    uint32_t place;            /* among the bare */
};

struct solution {
    int64_t score;    /* the weight that taking it would gain, or that dropping it would lose */
    uint64_t changed; /* at this swap */
};

struct cover {
    const struct om_incidence *matrix;
    struct queue *queues;
    struct solution *solutions;
    uint32_t *bare, *taken;
    size_t bare_count, taken_count;
    uint64_t swaps;
    struct om_pool pool;
};

static void add_to_scores(struct cover *it, size_t queue, int64_t amount)
{
    uint64_t work = it->matrix->queues.words;
    for (struct om_walk met = om_walk_set(&it->matrix->queues, queue); om_walk_on(&met); work++)
        it->solutions[met.at].score += amount;
    it->matrix->effort->work += work;
}

static void lay_bare(struct cover *it, size_t queue)
{
    it->queues[queue].place = it->bare_count;
    it->bare[it->bare_count++] = queue;
    add_to_scores(it, queue, it->queues[queue].weight);
}

static void take(struct cover *it, uint32_t solution)
{
    int64_t gain = it->solutions[solution].score;
    for (struct om_walk met = om_walk_set(&it->matrix->solutions, solution); om_walk_on(&met);) {
        struct queue *queue = &it->queues[met.at];
        if (queue->covers == 1)
            it->solutions[queue->coverers].score -= queue->weight;
        queue->coverers ^= solution;
        if (queue->covers++)
            continue;
        add_to_scores(it, met.at, -queue->weight);
        it->bare[queue->place] = it->bare[--it->bare_count];
        it->queues[it->bare[queue->place]].place = queue->place;
    }
    it->solutions[solution] = (struct solution){gain, it->swaps};
    it->taken[it->taken_count++] = solution;
}

static bool is_older(const struct cover *it, size_t solution, size_t other)
{
    return it->solutions[solution].changed < it->solutions[other].changed;
}

/* Drops the solution that loses least, among the first `count` that are taken. */
static void drop_one(struct cover *it, size_t count)
{
    uint32_t *least = it->taken;
    for (uint32_t *each = it->taken; each < it->taken + count; each++) {
        int64_t more = it->solutions[*each].score - it->solutions[*least].score;
        least = more < 0 || (!more && is_older(it, *each, *least)) ? each : least;
    }
    uint32_t solution = *least;
    *least = it->taken[--it->taken_count];
    it->solutions[solution] = (struct solution){0, it->swaps};
    for (struct om_walk met = om_walk_set(&it->matrix->solutions, solution); om_walk_on(&met);) {
        struct queue *queue = &it->queues[met.at];
        queue->coverers ^= solution;
        if (--queue->covers == 1)
            it->solutions[queue->coverers].score += queue->weight;
        if (!queue->covers)
            lay_bare(it, met.at);
        it->matrix->effort->work += 4;
    }
    it->matrix->effort->work += count;
}

/* The best for a queue, but for one that was just dropped, unless there is no other. */
static uint32_t best_for(const struct cover *it, size_t queue)
{
    size_t best = 0;
    int64_t highest = -1;
    for (struct om_walk met = om_walk_set(&it->matrix->queues, queue); om_walk_on(&met);) {
        const struct solution *solution = &it->solutions[met.at];
        int64_t score = solution->changed == it->swaps ? 0 : solution->score;
        if (score > highest || (score == highest && is_older(it, met.at, best))) {
            highest = score;
            best = met.at;
        }
    }
    return best;
}

/* Release the pool, also if this is false. */
static bool start_greedily(struct cover *it, const struct om_incidence *matrix, size_t *totals)
{
    *it = (struct cover){matrix};
    OM_POOL_NEW(&it->pool, it->queues, matrix->queues.count);
    OM_POOL_NEW(&it->pool, it->bare, matrix->queues.count);
    OM_POOL_NEW(&it->pool, it->solutions, matrix->solutions.count);
    OM_POOL_NEW(&it->pool, it->taken, matrix->solutions.count);
    if (!om_has_memory(&it->pool, matrix->effort))
        return false;
    for (size_t queue = 0; queue < matrix->queues.count; queue++) {
        it->queues[queue].weight = 1;
        lay_bare(it, queue);
    }
    for (it->swaps = 1; it->bare_count; it->swaps++) {
        size_t widest = 0;
        int64_t most = 0;
        for (size_t i = 0; i < matrix->solutions.count; i++)
            if (!it->solutions[i].changed && it->solutions[i].score > most)
                most = it->solutions[widest = i].score;
        assert(most > 0);
        take(it, widest);
        if (totals)
            totals[it->taken_count - 1] = matrix->queues.count - it->bare_count;
    }
    return true;
}

static void write_down(const struct cover *it, struct om_chosen *chosen)
{
    chosen->count = it->taken_count;
    for (size_t i = 0; i < it->taken_count; i++)
        chosen->numbers[i] = it->matrix->numbers[it->taken[i]];
}

void om_cover_greedily(const struct om_incidence *matrix, struct om_chosen *chosen, size_t *totals)
{
    struct cover it;
    if (start_greedily(&it, matrix, totals))
        write_down(&it, chosen);
    om_pool_release(&it.pool);
}

/* The solution that was taken last stays. */
static void swap(struct cover *it, struct om_random *random)
{
    it->swaps++;
    drop_one(it, OM_MAX(it->taken_count - 1, 1));
    take(it, best_for(it, it->bare[om_random_below(random, it->bare_count)]));
    for (size_t i = 0; i < it->bare_count; i++) {
        it->queues[it->bare[i]].weight++;
        add_to_scores(it, it->bare[i], 1);
    }
}

void om_cover_by_swaps(const struct om_incidence *matrix, struct om_chosen *chosen)
{
    struct cover it;
    struct om_random random = om_random_from(0);
    uint64_t patience = OM_MIN(matrix->solutions.count * PATIENCE_FOR_A_SOLUTION, MOST_PATIENCE);
    bool has_memory = start_greedily(&it, matrix, NULL);
    for (uint64_t idle = 0;
         has_memory && idle < patience && chosen->count > 2 && !om_effort_ends(matrix->effort);
         idle++) {
        if (it.bare_count) {
            swap(&it, &random);
            continue;
        }
        if (it.taken_count < chosen->count)
            write_down(&it, chosen);
        drop_one(&it, it.taken_count);
        idle = 0;
    }
    om_pool_release(&it.pool);
}
