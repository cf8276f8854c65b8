#include "support/check.h"

#include "base/parallel.h"

#include <math.h>

enum { TASKS = 500, MOST_THREADS = 5 };

/* Plain counters, so that ThreadSanitizer sees two tasks that share a worker. */
struct record {
    int runs[TASKS], by_worker[MOST_THREADS];
};

static void note_task(void *context, size_t task, int worker)
{
    struct record *record = context;
    record->runs[task]++;
    record->by_worker[worker]++;
}

static void every_task_runs_once_on_a_worker_of_its_own(void **state)
{
    (void)state;
    const int task_counts[] = {0, 1, 2, TASKS};
    for (int threads = 1; threads <= MOST_THREADS; threads++)
        for (int i = 0; i < 4; i++) {
            struct om_run run;
            assert_ok(om_run_start(&run, &(omino_run){sizeof(omino_run), threads}, INFINITY, NULL));
            struct record record = {{0}};
            om_parallel_for(&run, task_counts[i], note_task, &record);
            for (int task = 0; task < TASKS; task++)
                assert_int_equal(record.runs[task], task < task_counts[i]);
            int total = 0;
            for (int worker = 0; worker < threads && worker < task_counts[i]; worker++)
                total += record.by_worker[worker];
            assert_int_equal(total, task_counts[i]);
        }
}

static bool cancel_on_the_callers_thread(const omino_progress *progress, void *caller)
{
    (void)progress;
    if (!pthread_equal(pthread_self(), *(pthread_t *)caller))
        abort();
    return false;
}

static void wait_for_the_end(void *run, size_t task, int worker)
{
    (void)task;
    (void)worker;
    while (!om_run_poll(run))
        continue;
}

static void a_cancellation_reaches_every_thread(void **state)
{
    (void)state;
    pthread_t caller = pthread_self();
    omino_run given = {sizeof given, 3, .progress = cancel_on_the_callers_thread,
                       .context = &caller};
    struct om_run run;
    assert_ok(om_run_start(&run, &given, INFINITY, NULL));
    om_parallel_for(&run, 8, wait_for_the_end, &run);
    assert_int_equal(om_run_aborted(&run), OM_CANCELLED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_task_runs_once_on_a_worker_of_its_own),
        cmocka_unit_test(a_cancellation_reaches_every_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
