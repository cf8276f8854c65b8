/* Decides many queues on all cores. Each worker has one book, which serves all its queues.
 * It holds only proven answers, so no result depends on which worker takes which queue. */
#include "clear/pc.h"

#include "base/error.h"
#include "base/parallel.h"
#include "clear/book.h"

/* Queues that start alike share much of their search, so a task is a long run of neighbours. */
enum { MOST_TASKS = 252 };

struct job {
    const struct om_pc_batch *batch;
    struct om_run *run;
    size_t tasks;
    struct om_pc_book *books[MOST_TASKS]; /* one for each worker */
    atomic_bool lacks_memory;
};

static void decide_some(void *context, size_t task, int worker)
{
    struct job *job = context;
    const struct om_pc_batch *batch = job->batch;
    if (!job->books[worker])
        job->books[worker] = om_pc_book_new(batch->problem, job->run);
    if (!job->books[worker])
        job->lacks_memory = true;
    size_t end = (uint64_t)batch->queues.count * (task + 1) / job->tasks;
    for (size_t i = (uint64_t)batch->queues.count * task / job->tasks;
         i < end && !job->lacks_memory; i++) {
        bool clears = !om_run_aborted(job->run) &&
                      om_pc_can_clear(job->books[worker], batch->queues.items[i]);
        if (om_run_aborted(job->run))
            return;
        batch->clears[i] = clears;
        om_run_advance(job->run, 1);
    }
}

omino_status om_pc_decide(const struct om_pc_batch *batch, struct om_run *run, omino_error *error)
{
    struct job job = {batch, run, OM_MIN(batch->queues.count, MOST_TASKS)};
    om_run_stage(run, "trying queues", batch->queues.count);
    om_parallel_for(run, job.tasks, decide_some, &job);
    for (size_t i = 0; i < job.tasks; i++)
        om_pc_book_free(job.books[i]);
    return job.lacks_memory ? om_no_memory(error) : om_run_verdict(run, "the search", error);
}

/* Queues that start alike are neighbours in a batch, so each start is decided once. */
omino_status om_pc_count_lower_clears(const struct om_pc_batch *batch, int lines,
                                      struct om_run *run, size_t *count, omino_error *error)
{
    *count = 0;
    struct om_pc_problem lower = *batch->problem;
    omino_status status = om_pc_field_init(&lower.field, lower.field.setup,
                                           &batch->problem->field.board, lines, NULL);
    if (status != OMINO_OK)
        return status == OMINO_BAD_INPUT ? OMINO_OK : om_no_memory(error);
    struct om_pc_book *book = om_pc_book_new(&lower, run);
    status = book ? OMINO_OK : om_no_memory(error);
    om_queue playable = om_low_bits(OM_QUEUE_BITS * (lower.field.pieces + lower.controls.holds));
    om_queue latest = 0;
    bool clears = false;
    for (size_t i = 0; book && i < batch->queues.count && !om_run_aborted(run); i++) {
        if (batch->clears[i])
            continue;
        if ((batch->queues.items[i] & playable) != latest)
            clears = om_pc_can_clear(book, latest = batch->queues.items[i] & playable);
        *count += clears;
    }
    *count = om_run_aborted(run) ? 0 : *count;
    om_pc_book_free(book);
    om_pc_field_free(&lower.field);
    return status;
}
