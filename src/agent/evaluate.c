/* Each task is one game of one agent. Its pieces depend only on the seed and the game's number, and
 * it writes only its own outcome, so results do not depend on the threads. The clock only times the
 * games and spaces out the polls. */
#include "agent/evaluate.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/parallel.h"

#include <assert.h>

/* Threads wait for each other at the end of a round, so a round has many tasks. */
enum { TASKS_A_ROUND = 1 << 16 };

/* Agents differ a thousandfold in speed, so each game finds how many pieces fit between polls. */
enum { FIRST_STRIDE = 16, NODES_OF_A_SLOW_MOVE = 100000 };
static const double seconds_between_polls = 0.001;

struct job {
    const struct om_batch *batch;
    struct om_run *run;
    _Atomic int status; /* of the first task that failed, which alone writes `error` */
    omino_error *error;
};

static bool must_stop(struct job *job)
{
    return om_run_poll(job->run) || atomic_load(&job->status) != OMINO_OK;
}

static void play_out(struct job *job, const struct om_agent *agent, struct om_game *game)
{
    const struct om_batch *batch = job->batch;
    uint64_t stride = agent->nodes > NODES_OF_A_SLOW_MOVE ? 1 : FIRST_STRIDE;
    while (om_game_goes_on(game, batch->max_pieces)) {
        omino_error error;
        double started = om_clock();
        uint64_t until = game->pieces + OM_MIN(stride, batch->max_pieces - game->pieces);
        omino_status status = agent->method->play(agent, batch->scorer, game, until, &error);
        int no_failure = OMINO_OK;
        if (status != OMINO_OK &&
            atomic_compare_exchange_strong(&job->status, &no_failure, status) && job->error)
            *job->error = error;
        if (must_stop(job))
            return;
        if (om_clock() - started < seconds_between_polls / 2)
            stride *= 4;
    }
}

void om_start_in_batch(const struct om_batch *batch, size_t number, struct om_game *game)
{
    om_game_start(
        game, &batch->scorer->setup, batch->start ? &batch->start->board : NULL,
        om_dealer_for(batch->seed, batch->first_game + number, batch->queue, batch->queue_length));
    if (batch->start)
        game->hold = batch->start->hold;
}

struct om_outcome om_outcome_at(const struct om_batch *batch, const struct om_game *game,
                                double seconds)
{
    enum om_ending ending = game->phase == OMINO_PHASE_LOST            ? OM_ENDED_BY_LOSS
                            : om_game_goes_on(game, batch->max_pieces) ? OM_ENDED_BY_ABORT
                                                                       : OM_ENDED_BY_PIECES;
    return (struct om_outcome){game->lines, game->pieces, game->score,
                               seconds,     ending,       game->attack};
}

static struct om_outcome play_game(struct job *job, size_t task)
{
    const struct om_batch *batch = job->batch;
    if (om_run_aborted(job->run) || atomic_load(&job->status) != OMINO_OK)
        return (struct om_outcome){.ending = OM_NOT_STARTED};
    double started = om_clock();
    struct om_game game;
    om_start_in_batch(batch, task / batch->agent_count, &game);
    play_out(job, &batch->agents[task % batch->agent_count], &game);
    om_run_advance(job->run, 1);
    return om_outcome_at(batch, &game, om_clock() - started);
}

struct om_outcome om_play_game(const struct om_batch *batch, size_t task, struct om_run *run)
{
    return play_game(&(struct job){.batch = batch, .run = run}, task);
}

static void play_one(void *context, size_t task, int worker)
{
    (void)worker;
    struct job *job = context;
    if (job->batch->agents[task % job->batch->agent_count].method->play)
        job->batch->outcomes[task] = play_game(job, task);
}

omino_status om_play_batch(const struct om_batch *batch, struct om_run *run, omino_error *error)
{
    struct job job = {.batch = batch, .run = run, .error = error};
    om_parallel_for(run, batch->games * batch->agent_count, play_one, &job);
    return (omino_status)atomic_load(&job.status);
}

omino_status om_play_rounds(struct om_batch *batch, om_batch_fn *play, struct om_run *run,
                            omino_error *error)
{
    size_t wanted = batch->games, agents = batch->agent_count, capacity = 0;
    assert(agents >= 1 && agents <= TASKS_A_ROUND);
    om_run_stage(run, "playing games", wanted * agents);
    batch->games = 0;
    batch->outcomes = NULL;
    do {
        struct om_batch round = *batch;
        round.first_game += batch->games;
        round.games_before = batch->games;
        round.games = OM_MIN(wanted - batch->games, TASKS_A_ROUND / agents);
        if (!OM_RESERVE(batch->outcomes, capacity, (batch->games + round.games) * agents))
            return om_no_memory(error);
        round.outcomes = om_outcome_of(batch, batch->games, 0);
        OM_TRY(play(&round, run, error));
        batch->games += round.games;
    } while (batch->games < wanted && !om_run_aborted(run));
    return OMINO_OK;
}
