#ifndef OM_BASE_PARALLEL_H
#define OM_BASE_PARALLEL_H

#include "base/run.h"

/* `worker` is below run->threads and below the task count, and no two running tasks share one, so
 * it can index scratch memory. A task's result must not depend on it. */
typedef void om_task_fn(void *context, size_t task, int worker);

/* Runs every task once, starting them in index order, and returns when all have ended. It cannot
 * fail: without threads the caller runs them all. Tasks that should stop early poll the run. */
void om_parallel_for(struct om_run *run, size_t task_count, om_task_fn *run_task, void *context);

#endif
