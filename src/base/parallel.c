#include "base/parallel.h"

#include "base/bits.h"
#include "base/memory.h"

#include <time.h>

/* Searches recurse, and some C libraries give a thread only 128 KiB. */
enum { STACK_BYTES = 8 << 20, POLL_NANOSECONDS = 20 * 1000 * 1000 };

struct loop {
    om_task_fn *run_task;
    void *context;
    size_t task_count;
    atomic_size_t next_task;
    pthread_mutex_t lock;
    pthread_cond_t helper_ended;
    int ended_helpers;
};

struct helper {
    pthread_t thread;
    struct loop *loop;
    int worker;
};

static void take_tasks(struct loop *loop, int worker)
{
    for (size_t task; (task = atomic_fetch_add(&loop->next_task, 1)) < loop->task_count;)
        loop->run_task(loop->context, task, worker);
}

static void *run_helper(void *argument)
{
    struct helper *helper = argument;
    struct loop *loop = helper->loop;
    take_tasks(loop, helper->worker);
    pthread_mutex_lock(&loop->lock);
    loop->ended_helpers++;
    pthread_cond_signal(&loop->helper_ended);
    pthread_mutex_unlock(&loop->lock);
    return NULL;
}

static int start_helpers(struct loop *loop, struct helper *helpers, int wanted)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return 0;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int started = 0;
    for (; started < wanted; started++) {
        struct helper *helper = &helpers[started];
        *helper = (struct helper){.loop = loop, .worker = started + 1};
        if (pthread_create(&helper->thread, &attributes, run_helper, helper) != 0)
            break;
    }
    pthread_attr_destroy(&attributes);
    return started;
}

/* Only the caller may report progress and hear a cancellation, so it keeps polling. */
static void wait_for_helpers(struct loop *loop, int count, struct om_run *run)
{
    pthread_mutex_lock(&loop->lock);
    while (loop->ended_helpers < count) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_nsec += POLL_NANOSECONDS;
        until.tv_sec += until.tv_nsec / 1000000000;
        until.tv_nsec %= 1000000000;
        if (pthread_cond_timedwait(&loop->helper_ended, &loop->lock, &until) != 0)
            om_run_poll(run);
    }
    pthread_mutex_unlock(&loop->lock);
}

void om_parallel_for(struct om_run *run, size_t task_count, om_task_fn *run_task, void *context)
{
    struct loop loop = {.run_task = run_task,
                        .context = context,
                        .task_count = task_count,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .helper_ended = PTHREAD_COND_INITIALIZER};
    int wanted = (int)OM_MIN((size_t)run->threads, task_count) - 1;
    struct helper *helpers = wanted > 0 ? om_allocate(wanted, sizeof *helpers) : NULL;
    int started = helpers ? start_helpers(&loop, helpers, wanted) : 0;
    take_tasks(&loop, 0);
    wait_for_helpers(&loop, started, run);
    for (int i = 0; i < started; i++)
        pthread_join(helpers[i].thread, NULL);
    free(helpers);
    pthread_cond_destroy(&loop.helper_ended);
    pthread_mutex_destroy(&loop.lock);
}
