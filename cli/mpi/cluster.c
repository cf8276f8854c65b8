/* Rank 0 sends each request to all ranks, and owns the counter of its tasks. Its own threads take
 * from that directly. A thread of another rank reports what it has done and is told what to do
 * next, so no task waits behind a long one while a thread is free. Results are filed by task
 * number, and so do not depend on who ran what.
 *
 * For each request a rank sends one FINISHED and receives one END, which comes early if the run is
 * aborted. No message is thus left over for the next request. */
#include "mpi/cluster.h"

#include "report.h"

#include "base/bits.h"
#include "base/parallel.h"

#include <limits.h>
#include <math.h>
#include <mpi.h>
#include <signal.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Thread t of a rank gets its orders under the tag ORDER + t. */
enum tag { HEADER, REQUEST, QUIT, END, REPORT, FINISHED, ORDER };

enum { LARGEST_ORDER = 128, SHORTEST_NAP_NS = 10000, LONGEST_NAP_NS = 1000000 };

/* Tasks that end sooner than this come several to an order, to hide the round trip. */
static const double seconds_per_order = 0.004;

struct header {
    uint64_t request_size, result_size, threads;
};

struct order {
    uint64_t first, count; /* a count of 0: there is no more */
};

struct report {
    struct order done;
    uint64_t thread, wanted;
    alignas(max_align_t) char results[LARGEST_ORDER * CLUSTER_MAX_RESULT_SIZE];
};

static const struct cluster_program *program;
static int rank_count;

/* ---- Messages ---- */

static void nap(long *nanoseconds)
{
    *nanoseconds = OM_MIN(*nanoseconds + *nanoseconds / 4 + SHORTEST_NAP_NS, LONGEST_NAP_NS);
    nanosleep(&(struct timespec){.tv_nsec = *nanoseconds}, NULL);
}

static bool has_arrived(int source, int tag, MPI_Status *status)
{
    int arrived;
    MPI_Iprobe(source, tag, MPI_COMM_WORLD, &arrived, status);
    return arrived;
}

static void send_to(const void *data, size_t size, int rank, int tag)
{
    MPI_Send(data, (int)size, MPI_BYTE, rank, tag, MPI_COMM_WORLD);
}

/* Gives the tag. MPI's own wait spins, which would take a core from the games. */
static int receive(void *data, size_t room, int source, int tag)
{
    MPI_Status status;
    for (long nanoseconds = 0; !has_arrived(source, tag, &status);)
        nap(&nanoseconds);
    MPI_Recv(data, (int)room, MPI_BYTE, source, status.MPI_TAG, MPI_COMM_WORLD, &status);
    return status.MPI_TAG;
}

static void send_to_all(const void *data, size_t size, int tag)
{
    for (int rank = 1; rank < rank_count; rank++)
        send_to(data, size, rank, tag);
}

/* ---- Rank 0 ---- */

struct dispatch {
    const struct cluster_work *work;
    struct om_run *run;
    const void *shared;
    _Atomic uint64_t next_task;
    atomic_bool ended;
};

static struct order take_tasks(struct dispatch *dispatch, uint64_t wanted)
{
    uint64_t first = atomic_fetch_add(&dispatch->next_task, wanted), tasks = dispatch->work->tasks;
    if (first >= tasks || om_run_aborted(dispatch->run))
        return (struct order){0};
    return (struct order){first, OM_MIN(wanted, tasks - first)};
}

static char *result_of(const struct cluster_work *work, uint64_t task)
{
    return (char *)work->results + task * work->result_size;
}

static void work_at_home(void *context, size_t thread, int worker)
{
    (void)thread, (void)worker;
    struct dispatch *dispatch = context;
    for (struct order order; (order = take_tasks(dispatch, 1)).count;)
        program->run_task(dispatch->shared, order.first, result_of(dispatch->work, order.first),
                          dispatch->run);
}

static void answer(struct dispatch *dispatch, const struct report *report, int rank)
{
    const struct cluster_work *work = dispatch->work;
    memcpy(result_of(work, report->done.first), report->results,
           report->done.count * work->result_size);
    if (work->counts_progress)
        om_run_advance(dispatch->run, report->done.count);
    struct order order = take_tasks(dispatch, report->wanted);
    send_to(&order, sizeof order, rank, ORDER + (int)report->thread);
}

static void *hand_out(void *context)
{
    struct dispatch *dispatch = context;
    const struct cluster_work *work = dispatch->work;
    struct header header = {work->request_size, work->result_size, dispatch->run->given.threads};
    send_to_all(&header, sizeof header, HEADER);
    send_to_all(work->request, work->request_size, REQUEST);
    bool sent_end = false;
    long nanoseconds = 0;
    for (int busy_ranks = rank_count - 1; busy_ranks;) {
        if (!sent_end && om_run_poll(dispatch->run)) {
            send_to_all(NULL, 0, END);
            sent_end = true;
        }
        MPI_Status status;
        if (!has_arrived(MPI_ANY_SOURCE, MPI_ANY_TAG, &status)) {
            nap(&nanoseconds);
            continue;
        }
        nanoseconds = 0;
        struct report report;
        if (receive(&report, sizeof report, status.MPI_SOURCE, status.MPI_TAG) == REPORT)
            answer(dispatch, &report, status.MPI_SOURCE);
        else
            busy_ranks--;
    }
    if (!sent_end)
        send_to_all(NULL, 0, END);
    atomic_store(&dispatch->ended, true);
    return NULL;
}

omino_status cluster_run(const struct cluster_work *work, struct om_run *run, omino_error *error)
{
    if (work->request_size > INT_MAX)
        return om_bad_input(error,
                            "the games take more than 2 GB to describe; use a shorter queue");
    memset(work->results, 0, work->tasks * work->result_size);
    void *shared = program->open(work->request);
    if (!shared)
        return om_no_memory(error);
    struct dispatch dispatch = {work, run, shared};
    pthread_t dispatcher;
    bool started = pthread_create(&dispatcher, NULL, hand_out, &dispatch) == 0;
    if (started) {
        om_parallel_for(run, run->threads, work_at_home, &dispatch);
        /* Only this thread can draw the progress bar and hear Ctrl-C. */
        for (long nanoseconds = 0; !atomic_load(&dispatch.ended); nap(&nanoseconds))
            om_run_poll(run);
        pthread_join(dispatcher, NULL);
    }
    program->close(shared);
    return started ? OMINO_OK : om_fail(error, OMINO_NO_MEMORY, "cannot start a thread");
}

static void dismiss_ranks(void)
{
    send_to_all(NULL, 0, QUIT);
    MPI_Finalize();
}

/* ---- The other ranks ---- */

struct service {
    const void *shared;
    size_t result_size;
    struct om_run run;
};

static void work_for_rank_0(void *context, size_t thread, int worker)
{
    (void)worker;
    struct service *service = context;
    struct report report = {.thread = thread, .wanted = 1};
    do {
        send_to(&report,
                offsetof(struct report, results) + report.done.count * service->result_size, 0,
                REPORT);
        receive(&report.done, sizeof report.done, 0, ORDER + (int)thread);
        double started = om_clock();
        for (uint64_t i = 0; i < report.done.count; i++)
            program->run_task(service->shared, report.done.first + i,
                              report.results + i * service->result_size, &service->run);
        report.wanted = om_clock() - started < seconds_per_order
                            ? OM_MIN(2 * report.wanted, LARGEST_ORDER)
                            : (report.wanted + 1) / 2;
    } while (report.done.count);
}

static bool is_still_wanted(const omino_progress *progress, void *context)
{
    (void)progress, (void)context;
    return !has_arrived(0, END, &(MPI_Status){0});
}

/* A rank that cannot open the request leaves the tasks to the others. */
static void serve_request(struct header header)
{
    void *request = malloc(header.request_size);
    if (!request)
        cli_fail("out of memory");
    receive(request, header.request_size, 0, REQUEST);
    omino_run settings = OMINO_RUN_DEFAULTS;
    settings.threads = (uint32_t)header.threads;
    settings.progress = is_still_wanted;
    void *shared = program->open(request);
    struct service service = {shared, header.result_size};
    if (shared && om_run_start(&service.run, &settings, INFINITY, NULL) == OMINO_OK)
        om_parallel_for(&service.run, service.run.threads, work_for_rank_0, &service);
    if (shared)
        program->close(shared);
    free(request);
    send_to(NULL, 0, 0, FINISHED);
    receive(NULL, 0, 0, END);
}

static _Noreturn void serve(void)
{
    /* A launcher passes these to every rank, and rank 0 acts on them. */
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    for (struct header header; receive(&header, sizeof header, 0, MPI_ANY_TAG) == HEADER;)
        serve_request(header);
    MPI_Finalize();
    exit(CLI_DONE);
}

/* ---- Starting ---- */

/* MPICH's transport, UCX, takes over SIGHUP as it loads, which would undo nohup. Only what stands
 * in .preinit_array runs before that. */
static struct sigaction inherited_hangup;

static void note_hangup(void)
{
    sigaction(SIGHUP, NULL, &inherited_hangup);
}

__attribute__((used,
               section(".preinit_array"))) static void (*before_libraries)(void) = note_hangup;

void cluster_start(const struct cluster_program *given)
{
    int thread_support, rank;
    program = given;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &thread_support);
    sigaction(SIGHUP, &inherited_hangup, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &rank_count);
    uint64_t own[] = {program->fingerprint, ~program->fingerprint,
                      thread_support < MPI_THREAD_MULTIPLE};
    uint64_t any[OM_LENGTH(own)];
    MPI_Allreduce(own, any, OM_LENGTH(own), MPI_UINT64_T, MPI_BOR, MPI_COMM_WORLD);
    if ((any[0] & any[1]) || any[2]) {
        MPI_Finalize();
        if (rank)
            exit(CLI_BAD);
        cli_fail(any[2] ? "this MPI library lacks MPI_THREAD_MULTIPLE; MPICH has it"
                        : "the ranks run different versions of omino-mpi");
    }
    if (rank)
        serve();
    atexit(dismiss_ranks);
}
