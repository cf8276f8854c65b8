/* The runner of omino-mpi. A batch travels as plain bytes, so only rank 0 reads or writes files.
 * Pointers do not survive the trip: tables go as indices, and arrays follow the request. */
#include "runner.h"

#include "mpi/cluster.h"

#include "base/error.h"
#include "base/memory.h"

#include <assert.h>
#include <string.h>

static_assert(sizeof(struct om_outcome) <= CLUSTER_MAX_RESULT_SIZE, "an outcome must fit a report");

const char cli_program[] = "mpirun -n N omino-mpi";

struct plain_setup {
    struct om_rules rules;
    int kin; /* a built-in rule set with the same mechanics */
    int width, height, previews;
    double garbage;
};

struct plain_agent {
    int kin; /* a built-in agent with the same method */
    struct om_agent agent;
};

struct request {
    struct plain_setup setup;
    bool is_study, has_queue;
    struct om_batch batch; /* its agents follow, and then its queue; */
    int objective;
    struct om_study study;
    struct om_trials trials; /* or else their weights do */
};

/* ---- Receiving ---- */

struct opened {
    struct request request; /* with its pointers mended */
    struct om_scorer *scorer;
    struct om_agent agents[];
};

static void open_batch(struct opened *opened, const struct plain_agent *agents)
{
    struct om_batch *batch = &opened->request.batch;
    for (size_t i = 0; i < batch->agent_count; i++) {
        struct om_agent kin;
        om_agent_named(om_agent_name_at(agents[i].kin), &opened->scorer->setup, &kin);
        opened->agents[i] = agents[i].agent;
        opened->agents[i].method = kin.method;
        opened->agents[i].extra = kin.extra;
    }
    batch->scorer = opened->scorer;
    batch->agents = opened->agents;
    batch->queue =
        opened->request.has_queue ? (const uint8_t *)(agents + batch->agent_count) : NULL;
}

static void close_request(void *shared)
{
    struct opened *opened = shared;
    free(opened->scorer);
    free(opened);
}

static void *open_request(void *bytes)
{
    const struct request *sent = bytes;
    struct opened *opened =
        om_allocate(1, sizeof *opened + sent->batch.agent_count * sizeof *opened->agents);
    if (!opened)
        return NULL;
    struct request *request = &opened->request;
    *request = *sent;
    struct om_setup *setup = &request->study.setup;
    request->setup.rules.mechanics = om_rules_at(sent->setup.kin)->mechanics;
    om_setup_init(setup, &request->setup.rules, sent->setup.width, sent->setup.height,
                  sent->setup.previews, NULL);
    setup->garbage = sent->setup.garbage;
    struct om_setup played = *setup;
    if (request->is_study)
        om_study_setup(&request->study, request->trials.level, &played, NULL);
    opened->scorer = om_scorer_new(&played, om_cpu_level());
    if (!opened->scorer) {
        close_request(opened);
        return NULL;
    }
    request->study.objective = om_objective_at(request->objective);
    request->trials.weights = (const double *)(sent + 1);
    open_batch(opened, (const struct plain_agent *)(sent + 1));
    return opened;
}

static void run_task(const void *shared, size_t task, void *result, struct om_run *run)
{
    const struct opened *opened = shared;
    const struct request *request = &opened->request;
    if (request->is_study)
        *(int64_t *)result =
            om_play_trial(&request->study, opened->scorer, &request->trials, task, run);
    else
        *(struct om_outcome *)result = om_play_game(&request->batch, task, run);
}

void cli_runner_start(void)
{
    static struct cluster_program program = {sizeof(struct request) << 16 | sizeof(struct om_agent),
                                             open_request, run_task, close_request};
    for (const char *at = omino_version(); *at; at++)
        program.fingerprint = om_hash(program.fingerprint + (unsigned char)*at);
    cluster_start(&program);
}

/* ---- Sending ---- */

/* NULL when memory runs out. */
static struct request *new_request(const struct om_setup *setup, size_t size)
{
    struct request *request = om_allocate(1, size);
    if (request)
        request->setup =
            (struct plain_setup){*setup->rules, om_kin_of(setup->rules), setup->width,
                                 setup->height, setup->previews,         setup->garbage};
    return request;
}

static omino_status pack_agents(const struct om_batch *batch, struct plain_agent *packed,
                                omino_error *error)
{
    for (size_t i = 0; i < batch->agent_count; i++) {
        packed[i].agent = batch->agents[i];
        for (struct om_agent kin;; packed[i].kin++) {
            const char *name = om_agent_name_at(packed[i].kin);
            if (!name)
                return om_bad_input(error, "agent %zu cannot be sent to other ranks", i + 1);
            om_agent_named(name, &batch->scorer->setup, &kin);
            if (kin.method == packed[i].agent.method && kin.extra == packed[i].agent.extra)
                break;
        }
    }
    return OMINO_OK;
}

omino_status cli_play_batch(const struct om_batch *batch, struct om_run *run, omino_error *error)
{
    assert(!batch->start);
    size_t tasks = batch->games * batch->agent_count;
    size_t size = sizeof(struct request) + batch->agent_count * sizeof(struct plain_agent) +
                  batch->queue_length;
    struct request *request = new_request(&batch->scorer->setup, size);
    if (!request)
        return om_no_memory(error);
    request->batch = *batch;
    request->has_queue = batch->queue != NULL;
    struct plain_agent *agents = (struct plain_agent *)(request + 1);
    if (batch->queue)
        memcpy(agents + batch->agent_count, batch->queue, batch->queue_length);
    omino_status status = pack_agents(batch, agents, error);
    if (status == OMINO_OK)
        status = cluster_run(&(struct cluster_work){request, size, tasks, sizeof *batch->outcomes,
                                                    batch->outcomes, .counts_progress = true},
                             run, error);
    free(request);
    return status;
}

omino_status cli_play_trials(const void *context, const struct om_trials *trials,
                             struct om_run *run, omino_error *error)
{
    const struct om_study *study = context;
    size_t weights_size = trials->candidates * study->schedule.space.count * sizeof(double);
    size_t size = sizeof(struct request) + weights_size;
    struct request *request = new_request(&study->setup, size);
    if (!request)
        return om_no_memory(error);
    request->is_study = true;
    request->study = *study;
    request->trials = *trials;
    while (om_objective_at(request->objective) != study->objective)
        request->objective++;
    memcpy(request + 1, trials->weights, weights_size);
    omino_status status =
        cluster_run(&(struct cluster_work){request, size, trials->candidates * trials->count,
                                           sizeof *trials->scores, trials->scores},
                    run, error);
    free(request);
    return status;
}
