/* Runs numbered tasks on the threads of all ranks. It knows nothing of games. */
#ifndef CLI_MPI_CLUSTER_H
#define CLI_MPI_CLUSTER_H

#include "base/run.h"

enum { CLUSTER_MAX_RESULT_SIZE = 128 };

/* How every rank turns a request, which is plain bytes, into results. */
struct cluster_program {
    uint64_t fingerprint; /* ranks that differ in it refuse to work together */

    /* Gives what the tasks share, which may point into the request; NULL when memory runs out. */
    void *(*open)(void *request);
    void (*run_task)(const void *shared, size_t task, void *result, struct om_run *run);
    void (*close)(void *shared);
};

struct cluster_work {
    void *request;
    size_t request_size, tasks, result_size;
    void *results;        /* by task; zeros for those that an aborted run never began */
    bool counts_progress; /* does a task advance the run? */
};

/* Returns only on rank 0. The others serve it until it exits. */
void cluster_start(const struct cluster_program *given);

omino_status cluster_run(const struct cluster_work *work, struct om_run *run, omino_error *error);

#endif
