/* With hold, a queue can play its pieces in some order just if, for every k, the first k played are
 * among its first k + 1. So whether it can follow a link of orders.h does not depend on how it got
 * there: it needs `alike` pieces of the link's kind among its first `laid` + 1.
 *
 * That is bit-sliced. A block of queues has a bitset for each such need, and one pass over a
 * layout's links, with an AND and an OR for each, finds all the queues that reach its last stage.
 */
#include "clear/covers.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "clear/orders.h"

#include <string.h>

/* A task slices every block anew, so it takes enough layouts to make up for that. */
enum { BLOCK_WORDS = 8, BLOCK_QUEUES = 64 * BLOCK_WORDS, TASK_LAYOUTS = 64 };

struct block {
    uint64_t words[BLOCK_WORDS];
};

struct job {
    const struct om_controls *controls;
    const struct om_queues *queues;
    struct om_pc_layouts *layouts;
    struct om_run *run;
    atomic_bool lacks_memory;
};

struct task {
    const struct job *job;
    struct om_pc_layout *layouts;
    size_t count;
    struct om_orders orders[TASK_LAYOUTS];
    om_queue first_queues[TASK_LAYOUTS];
    int longest, most_alike; /* that its layouts ask of a queue */
    struct block *having;    /* see having() */
    struct block *reaching;  /* by stage; it counts only where `is_reached` */
    bool *is_reached;
    int read; /* so many of the first pieces have decided about the last block's queues */
};

/* ---- Slicing the queues ---- */

/* The queues that have `alike` or more of a piece among their first `length`. */
static struct block *having(const struct task *task, int length, int piece, int alike)
{
    return &task->having[(length * OM_TETROMINOES + piece) * (task->most_alike + 1) + alike];
}

/* In each word of the blocks, swaps rows and columns of a square of 64 bits a side. */
static void transpose(struct block rows[64])
{
    uint64_t mask = UINT32_MAX;
    for (int half = 32; half; half /= 2, mask ^= mask << half)
        for (int row = 0; row < 64; row = (row + half + 1) & ~half) {
            struct block low = rows[row], high = rows[row + half];
            for (int i = 0; i < BLOCK_WORDS; i++) {
                uint64_t swapped = (low.words[i] >> half ^ high.words[i]) & mask;
                low.words[i] ^= swapped << half;
                high.words[i] ^= swapped;
            }
            rows[row] = low;
            rows[row + half] = high;
        }
}

/* `digits` are the bits of the queues' pieces at one place. */
static struct block queues_with(const struct block digits[OM_QUEUE_BITS], int piece)
{
    struct block found;
    memset(&found, 0xff, sizeof found);
    for (int bit = 0; bit < OM_QUEUE_BITS; bit++) {
        uint64_t flip = om_queue_push(piece, 0) >> bit & 1 ? 0 : UINT64_MAX;
        for (int i = 0; i < BLOCK_WORDS; i++)
            found.words[i] &= digits[bit].words[i] ^ flip;
    }
    return found;
}

/* Past the last queue come empty ones, which have no piece and so build nothing. */
static void slice(struct task *task, size_t first)
{
    const struct om_queues *queues = task->job->queues;
    struct block digits[64] = {{{0}}};
    for (size_t i = 0; i < OM_MIN(BLOCK_QUEUES, queues->count - first); i++)
        digits[i % 64].words[i / 64] = queues->items[first + i];
    transpose(digits);
    for (int length = 1; length <= task->longest; length++)
        for (int piece = 0; piece < OM_TETROMINOES; piece++) {
            struct block last = queues_with(&digits[(size_t)OM_QUEUE_BITS * (length - 1)], piece);
            const struct block *before = having(task, length - 1, piece, 0);
            for (int alike = 1; alike <= task->most_alike; alike++) {
                struct block now = before[alike];
                for (int i = 0; i < BLOCK_WORDS; i++)
                    now.words[i] |= last.words[i] & before[alike - 1].words[i];
                *having(task, length, piece, alike) = now;
            }
        }
}

/* ---- Following the links ---- */

/* False if they share none. */
static bool keep_shared(struct block *some, const struct block *others)
{
    uint64_t any = 0;
    for (int i = 0; i < BLOCK_WORDS; i++)
        any |= some->words[i] &= others->words[i];
    return any;
}

/* Neighbouring queues start alike, so most stages are reached by none of a block. */
static bool reaches_last_stage(struct task *task, const struct om_orders *orders)
{
    memset(task->is_reached + 1, 0, orders->stage_count - 1);
    uint32_t furthest = 0;
    for (size_t next = 0; next < orders->link_count && orders->links[next].from <= furthest;) {
        const struct om_link *link = &orders->links[next++];
        if (!task->is_reached[link->from])
            continue;
        int length = link->laid + task->job->controls->holds;
        struct block passing = task->reaching[link->from];
        task->read = OM_MAX(task->read, length);
        if (!keep_shared(&passing, having(task, length, link->placement.piece, link->alike)))
            continue;
        if (task->is_reached[link->to])
            for (int i = 0; i < BLOCK_WORDS; i++)
                passing.words[i] |= task->reaching[link->to].words[i];
        task->reaching[link->to] = passing;
        task->is_reached[link->to] = true;
        furthest = OM_MAX(furthest, link->to);
    }
    return orders->link_count && task->is_reached[orders->stage_count - 1];
}

static const struct block *queues_that_save(const struct task *task,
                                            const struct om_pc_layout *layout)
{
    int piece = om_lowest_bit(task->job->controls->saved) / 8, used = 0;
    for (int i = 0; i < layout->count; i++)
        used += layout->placements[i].piece == piece;
    return having(task, task->longest, piece, used + 1);
}

static void cover_block(struct task *task, size_t index, size_t first)
{
    const struct job *job = task->job;
    struct om_pc_layout *layout = &task->layouts[index];
    if (!reaches_last_stage(task, &task->orders[index]))
        return;
    task->read = OM_MAX_QUEUE;
    struct block builders = task->reaching[task->orders[index].stage_count - 1];
    if (job->controls->saved)
        keep_shared(&builders, queues_that_save(task, layout));
    size_t row = (layout - job->layouts->items) * om_words_for(job->queues->count);
    for (size_t i = 0; i < BLOCK_WORDS; i++) {
        uint64_t word = builders.words[i];
        if (!word)
            continue;
        if (!layout->covers)
            task->first_queues[index] = job->queues->items[first + 64 * i + om_lowest_bit(word)];
        layout->covers += om_bit_count(word);
        if (job->layouts->table)
            job->layouts->table[row + first / 64 + i] = word;
    }
}

/* ---- Tasks ---- */

static bool prepare(struct task *task, struct om_pool *pool)
{
    const struct om_controls *controls = task->job->controls;
    int beyond = controls->saved != 0;
    size_t most_stages = 1;
    for (size_t i = 0; i < task->count && !om_run_poll(task->job->run); i++) {
        struct om_orders *orders = &task->orders[i];
        if (!om_find_orders(controls, &task->layouts[i], orders))
            return false;
        task->layouts[i].is_buildable = orders->link_count;
        most_stages = OM_MAX(most_stages, orders->stage_count);
        task->longest = OM_MAX(task->longest, task->layouts[i].count + controls->holds + beyond);
        for (size_t link = 0; link < orders->link_count; link++)
            task->most_alike = OM_MAX(task->most_alike, orders->links[link].alike + beyond);
    }
    assert(task->longest <= OM_MAX_QUEUE);
    OM_POOL_NEW(pool, task->having,
                (size_t)(task->longest + 1) * OM_TETROMINOES * (task->most_alike + 1));
    OM_POOL_NEW(pool, task->reaching, most_stages);
    OM_POOL_NEW(pool, task->is_reached, most_stages);
    if (pool->failed)
        return false;
    memset(task->reaching, 0xff, sizeof *task->reaching);
    *task->is_reached = true;
    for (int length = 0; length <= task->longest; length++)
        for (int piece = 0; piece < OM_TETROMINOES; piece++)
            *having(task, length, piece, 0) = *task->reaching;
    return true;
}

static bool cover_all_blocks(struct task *task)
{
    const struct job *job = task->job;
    const om_queue *queues = job->queues->items;
    for (size_t first = 0, end; first < job->queues->count; first = end) {
        end = OM_MIN(first + BLOCK_QUEUES, job->queues->count);
        om_run_advance(job->run, task->count * (end - first));
        /* They start as the queue before them, which has failed for that start alone. */
        if (first && !om_queue_start(queues[first - 1] ^ queues[end - 1], task->read))
            continue;
        if (om_run_poll(job->run))
            return true;
        slice(task, first);
        task->read = 0;
        for (size_t i = 0; i < task->count; i++)
            cover_block(task, i, first);
    }
    for (size_t i = 0; i < task->count; i++)
        if (!task->layouts[i].queue && task->first_queues[i] &&
            !om_choose_order(job->controls, &task->orders[i], task->first_queues[i],
                             &task->layouts[i]))
            return false;
    return true;
}

static void cover_some(void *context, size_t index, int worker)
{
    (void)worker;
    struct job *job = context;
    size_t first = index * TASK_LAYOUTS;
    struct task task = {job, job->layouts->items + first,
                        OM_MIN(TASK_LAYOUTS, job->layouts->count - first)};
    struct om_pool pool = {0};
    if (job->lacks_memory || !prepare(&task, &pool) || !cover_all_blocks(&task))
        job->lacks_memory = true;
    for (size_t i = 0; i < task.count; i++)
        free(task.orders[i].links);
    om_pool_release(&pool);
}

static omino_status allocate_table(struct om_pc_layouts *layouts, size_t queues, omino_error *error)
{
    if ((uint64_t)layouts->count * queues > OM_MAX_TABLE_CELLS)
        return om_fail(error, OMINO_LIMIT,
                       "a table of %zu queues by %zu has over %d billion cells; give fewer queues",
                       queues, layouts->count, (int)(OM_MAX_TABLE_CELLS / 1000000000));
    size_t words = om_words_for(queues);
    layouts->table = om_allocate(layouts->count, words * sizeof *layouts->table);
    if (!layouts->table)
        return om_no_memory(error);
    for (size_t i = 0; i < layouts->count; i++)
        layouts->items[i].covered = layouts->table + i * words;
    return OMINO_OK;
}

omino_status om_count_covers(const struct om_controls *controls, const struct om_queues *queues,
                             bool wants_table, struct om_pc_layouts *layouts, struct om_run *run,
                             omino_error *error)
{
    if (wants_table)
        OM_TRY(allocate_table(layouts, queues->count, error));
    struct job job = {controls, queues, layouts, run};
    om_run_stage(run, "counting covers", (uint64_t)layouts->count * queues->count);
    om_parallel_for(run, (layouts->count + TASK_LAYOUTS - 1) / TASK_LAYOUTS, cover_some, &job);
    return job.lacks_memory ? om_no_memory(error) : OMINO_OK;
}
