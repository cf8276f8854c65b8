#include "agent/evaluate.h"

#include "base/parallel.h"

#include <math.h>

/* Agents differ a thousandfold in speed, so each game finds how many pieces fit between polls. */
enum { FIRST_STRIDE = 16 };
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
    for (uint64_t stride = FIRST_STRIDE; om_game_goes_on(game, batch->max_pieces);) {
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

static struct om_outcome play_game(struct job *job, size_t task)
{
    const struct om_batch *batch = job->batch;
    if (om_run_aborted(job->run) || atomic_load(&job->status) != OMINO_OK)
        return (struct om_outcome){.ending = OM_NOT_STARTED};
    double started = om_clock();
    struct om_game game;
    om_game_start(&game, &batch->scorer->setup, batch->start ? &batch->start->board : NULL,
                  batch->queue ? om_queue_dealer(batch->queue, batch->queue_length)
                               : om_seeded_dealer(batch->seed,
                                                  batch->first_game + task / batch->agent_count));
    if (batch->start)
        game.hold = batch->start->hold;
    play_out(job, &batch->agents[task % batch->agent_count], &game);
    enum om_ending ending = game.phase == OMINO_LOST                    ? OM_ENDED_BY_LOSS
                            : om_game_goes_on(&game, batch->max_pieces) ? OM_ENDED_BY_ABORT
                                                                        : OM_ENDED_BY_PIECES;
    om_run_advance(job->run, 1);
    return (struct om_outcome){game.lines,           game.pieces, game.score,
                               om_clock() - started, ending,      game.attack};
}

struct om_outcome om_play_game(const struct om_batch *batch, size_t task, struct om_run *run)
{
    return play_game(&(struct job){.batch = batch, .run = run}, task);
}

static void play_one(void *context, size_t task, int worker)
{
    (void)worker;
    struct job *job = context;
    job->batch->outcomes[task] = play_game(job, task);
}

omino_status om_play_batch(const struct om_batch *batch, struct om_run *run, omino_error *error)
{
    struct job job = {.batch = batch, .run = run, .error = error};
    size_t tasks = batch->games * batch->agent_count;
    om_run_stage(run, "playing games", tasks);
    om_parallel_for(run, tasks, play_one, &job);
    return (omino_status)atomic_load(&job.status);
}

/* ---- Statistics ---- */

/* Welford's running mean and sum of squared deviations. */
struct sample {
    double count, mean, squares;
};

static void add_to(struct sample *sample, double value)
{
    double deviation = value - sample->mean;
    sample->mean += deviation / ++sample->count;
    sample->squares += deviation * (value - sample->mean);
}

/* The 97.5 % point of Student's t. Past the table, Fisher's series is right to three decimals. */
static double student_t(double freedom)
{
    static const double table[] = {12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469};
    if (freedom <= 6)
        return table[(int)freedom - 1];
    return 1.959964 + (2.372272 + (2.822499 + 2.555850 / freedom) / freedom) / freedom;
}

static struct om_estimate estimate_from(struct sample sample)
{
    if (sample.count < 2)
        return (struct om_estimate){sample.count ? sample.mean : NAN, NAN};
    double freedom = sample.count - 1;
    return (struct om_estimate){sample.mean,
                                student_t(freedom) * sqrt(sample.squares / freedom / sample.count)};
}

struct om_tally om_tally_of(const struct om_batch *batch, size_t agent)
{
    struct om_tally tally = {.mean_lines = {NAN, NAN}};
    struct sample lines = {0};
    double own_seconds = 0, all_seconds = 0;
    for (size_t game = 0; game < batch->games; game++) {
        for (size_t each = 0; each < batch->agent_count; each++)
            all_seconds += om_outcome_of(batch, game, each)->seconds;
        const struct om_outcome *outcome = om_outcome_of(batch, game, agent);
        if (outcome->ending == OM_NOT_STARTED)
            continue;
        tally.games++;
        tally.unfinished += outcome->ending != OM_ENDED_BY_LOSS;
        tally.lines += outcome->lines;
        tally.pieces += outcome->pieces;
        tally.attack += outcome->attack;
        own_seconds += outcome->seconds;
        add_to(&lines, (double)outcome->lines);
    }
    uint64_t deaths = tally.games - tally.unfinished;
    tally.lines_per_death = deaths ? (double)tally.lines / (double)deaths : NAN;
    if (!tally.unfinished) /* the quotient of the totals has no rounding from a running mean */
        tally.mean_lines = (struct om_estimate){tally.lines_per_death, estimate_from(lines).ci95};
    tally.share_of_time = all_seconds > 0 ? own_seconds / all_seconds : 1;
    return tally;
}

static bool ran_its_course(const struct om_outcome *outcome)
{
    return outcome->ending == OM_ENDED_BY_LOSS || outcome->ending == OM_ENDED_BY_PIECES;
}

struct om_estimate om_paired_difference(const struct om_batch *batch, size_t agent, size_t other)
{
    struct sample differences = {0};
    double total = 0;
    for (size_t game = 0; game < batch->games; game++) {
        const struct om_outcome *a = om_outcome_of(batch, game, agent);
        const struct om_outcome *b = om_outcome_of(batch, game, other);
        if (!ran_its_course(a) || !ran_its_course(b))
            return (struct om_estimate){NAN, NAN};
        double difference = (double)a->lines - (double)b->lines;
        add_to(&differences, difference);
        total += difference;
    }
    return (struct om_estimate){total / differences.count, estimate_from(differences).ci95};
}
