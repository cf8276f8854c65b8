#include "base/run.h"

#include "base/bits.h"
#include "base/options.h"

#include <sched.h>
#include <time.h>
#include <unistd.h>

static const double report_interval = 0.05;

double om_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static int usable_cores(void)
{
#ifdef __linux__
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return CPU_COUNT(&cores);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)OM_MIN(online, OM_MAX_THREADS) : 1;
}

omino_status om_run_start(struct om_run *run, const omino_run *given, double default_seconds,
                          omino_error *error)
{
    omino_run settings = OMINO_RUN_DEFAULTS;
    OM_TRY(om_take_options(&settings, sizeof settings, given, error));
    if (!(settings.seconds >= 0))
        return om_bad_input(error, "the time limit must be 0 or more seconds");
    if (settings.threads > OM_MAX_THREADS)
        return om_bad_input(error, "%u threads are too many; the limit is %d", settings.threads,
                            OM_MAX_THREADS);
    *run = (struct om_run){
        .given = settings,
        .threads = settings.threads ? (int)settings.threads : usable_cores(),
        .time_limit = settings.seconds > 0 ? settings.seconds : default_seconds,
        .caller = pthread_self(),
        .stage = "",
        .started = om_clock(),
    };
    return OMINO_OK;
}

void om_run_start_child(struct om_run *run, struct om_run *parent)
{
    *run = (struct om_run){.given = parent->given,
                           .threads = 1,
                           .started = om_clock(),
                           .time_limit = parent->time_limit,
                           .stage = "",
                           .parent = parent};
}

double om_run_seconds(const struct om_run *run)
{
    return om_clock() - run->started;
}

void om_run_stage(struct om_run *run, const char *stage, uint64_t total)
{
    run->stage = stage;
    run->total = total;
    atomic_store(&run->done, 0);
}

static bool report_progress(struct om_run *run, double seconds)
{
    if (!run->given.progress || !pthread_equal(pthread_self(), run->caller) ||
        seconds < run->next_report)
        return true;
    run->next_report = seconds + report_interval;
    uint64_t done = atomic_load(&run->done);
    omino_progress progress = {.stage = run->stage,
                               .done = run->total ? OM_MIN(done, run->total) : done,
                               .total = run->total,
                               .seconds = seconds};
    return run->given.progress(&progress, run->given.context);
}

bool om_run_poll(struct om_run *run)
{
    if (om_run_aborted(run))
        return true;
    if (run->parent) {
        if (om_run_poll(run->parent))
            atomic_store(&run->abort, om_run_aborted(run->parent));
        return om_run_aborted(run);
    }
    double seconds = om_run_seconds(run);
    if (!report_progress(run, seconds)) {
        om_run_cancel(run);
    } else if (seconds >= run->time_limit) {
        int running = OM_NOT_ABORTED; /* a cancellation on another thread takes precedence */
        atomic_compare_exchange_strong(&run->abort, &running, OM_OUT_OF_TIME);
    }
    return om_run_aborted(run);
}

double om_run_extend(struct om_run *run, double seconds)
{
    double limit = run->time_limit;
    run->time_limit = OM_MAX(limit, om_run_seconds(run)) + seconds;
    if (om_run_aborted(run) == OM_OUT_OF_TIME)
        atomic_store(&run->abort, OM_NOT_ABORTED);
    return limit;
}

void om_run_resume(struct om_run *run, double limit)
{
    run->time_limit = limit;
    om_run_poll(run);
}

omino_status om_run_verdict(struct om_run *run, const char *work, omino_error *error)
{
    if (om_run_aborted(run) == OM_CANCELLED)
        return om_fail(error, OMINO_CANCELLED, "%s was interrupted", work);
    if (om_run_aborted(run) == OM_OUT_OF_TIME)
        return om_fail(error, OMINO_LIMIT, "%s did not end within %g s", work, run->time_limit);
    return OMINO_OK;
}
