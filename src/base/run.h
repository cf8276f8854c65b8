/* The live side of an omino_run: its clock, its progress and whether it must stop. */
#ifndef OM_BASE_RUN_H
#define OM_BASE_RUN_H

#include "omino/base.h"

#include <pthread.h>
#include <stdatomic.h>

enum { OM_MAX_THREADS = 1024 };

enum om_abort { OM_NOT_ABORTED, OM_OUT_OF_TIME, OM_CANCELLED };

struct om_run {
    omino_run given; /* as the caller asked, so that 0 still means "the default" */
    int threads;
    double started, time_limit; /* seconds; the limit may be INFINITY */
    pthread_t caller;
    double next_report;
    const char *stage;
    uint64_t total;
    _Atomic uint64_t done;
    _Atomic int abort;     /* an om_abort */
    struct om_run *parent; /* whose end is its end too, or NULL */
};

/* Seconds on a clock that never goes back. */
double om_clock(void);

/* `given` may be NULL. `default_seconds` is the time limit if it sets none, and may be INFINITY. */
omino_status om_run_start(struct om_run *run, const omino_run *given, double default_seconds,
                          omino_error *error);

/* For one of many whole jobs that are the parallel tasks of `parent`. It has one thread. */
void om_run_start_child(struct om_run *run, struct om_run *parent);

double om_run_seconds(const struct om_run *run);

/* Names the work that follows, between parallel loops. `total` is 0 if it is not known. */
void om_run_stage(struct om_run *run, const char *stage, uint64_t total);

/* Counts finished work towards the stage's total, from any thread. */
static inline void om_run_advance(struct om_run *run, uint64_t amount)
{
    atomic_fetch_add_explicit(&run->done, amount, memory_order_relaxed);
}

/* Reads the clock and reports progress; true if the run must stop. Any thread may call it, and
 * long loops should, about once a millisecond. */
bool om_run_poll(struct om_run *run);

/* What earlier polls found, without reading the clock. */
static inline enum om_abort om_run_aborted(struct om_run *run)
{
    return (enum om_abort)atomic_load_explicit(&run->abort, memory_order_relaxed);
}

/* As if the progress callback had ended it. */
static inline void om_run_cancel(struct om_run *run)
{
    atomic_store(&run->abort, OM_CANCELLED);
}

/* Between parallel loops: lets work that is worth finishing go on for so many seconds past the
 * limit, or from now if that has passed. Gives the limit, which om_run_resume() puts back. A
 * cancellation stands. */
double om_run_extend(struct om_run *run, double seconds);
void om_run_resume(struct om_run *run, double limit);

/* For work that has no partial answer: fails if the run was aborted, and says so of `work`. */
omino_status om_run_verdict(struct om_run *run, const char *work, omino_error *error);

#endif
