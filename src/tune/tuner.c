/* Each generation draws candidates from the strategy, ranks them in a race by successive halving,
 * and moves the strategy towards the best. All candidates take a few trials; the better half takes
 * as many again; and the best quarter takes twice as many. Most trials thus go to the ranks that
 * count most.
 *
 * All candidates of a round take the same trials (common random numbers), so luck shifts their
 * scores alike. The answer is scored in fresh trials, so selection does not flatter its score. */
#include "tune/tuner.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/powers.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { ROUNDS = 3, RECENT_GENERATIONS = 8 };

void om_tuner_start(struct om_tuner *tuner, const struct om_schedule *schedule)
{
    assert(schedule->population >= OM_LEAST_POPULATION &&
           schedule->population <= OM_MAX_POPULATION);
    *tuner = (struct om_tuner){.schedule = *schedule};
    om_strategy_start(&tuner->strategy, &schedule->space);
    om_strategy_center(&tuner->strategy, tuner->answer);
}

void om_tuner_free(struct om_tuner *tuner)
{
    free(tuner->curve);
}

double om_recent_score(const struct om_tuner *tuner)
{
    double sum = 0;
    size_t count = 0;
    for (; count < OM_MIN(tuner->generations, RECENT_GENERATIONS); count++) {
        const struct om_generation *last = &tuner->curve[tuner->generations - 1];
        if ((last - count)->level != last->level)
            break;
        sum += (last - count)->score;
    }
    return count ? sum / (double)count : NAN;
}

/* ---- The schedule ---- */

static size_t stage_length(const struct om_schedule *schedule)
{
    return 10 + schedule->space.count;
}

static struct om_generation next_generation(const struct om_tuner *tuner)
{
    const struct om_schedule *schedule = &tuner->schedule;
    if (!tuner->generations)
        return (struct om_generation){schedule->first_level, schedule->trials};
    struct om_generation next = tuner->curve[tuner->generations - 1];
    if (tuner->generations % stage_length(schedule))
        return next;
    if (next.level < schedule->last_level && om_recent_score(tuner) < schedule->rise_below)
        next.level++;
    else
        next.trials = OM_MIN(next.trials + (next.trials + 1) / 2, schedule->most_trials);
    return next;
}

static double next_step(const struct om_tuner *tuner)
{
    const struct om_schedule *schedule = &tuner->schedule;
    double left = om_exp2(-(double)OM_MIN(tuner->generations, 1000) / 4);
    return schedule->last_step + left * (schedule->first_step - schedule->last_step);
}

static size_t trials_in_round(int trials, int round)
{
    return (size_t)trials << OM_MAX(round - 1, 0);
}

static size_t trials_for_answer(const struct om_schedule *schedule, int trials)
{
    return (size_t)schedule->population / 4 * trials;
}

uint64_t om_trials_taken(const struct om_schedule *schedule, const struct om_generation *generation)
{
    uint64_t taken = trials_for_answer(schedule, generation->trials);
    for (int round = 0; round < ROUNDS; round++)
        taken += (schedule->population >> round) * trials_in_round(generation->trials, round);
    return taken;
}

/* ---- The race ---- */

struct race {
    om_trials_fn *run_trials;
    const void *context;
    struct om_run *run;
    struct om_generation generation;
    struct om_trials trials;
    struct om_sample *samples;
    double *weights;
    int *order;     /* of the samples, the best first */
    double *totals; /* by sample */
    struct om_strategy strategy;
    double answer[OM_MAX_WEIGHTS];
};

/* Runs fresh trials of the first candidates in race->weights, and gives their mean score. */
static omino_status take_trials(struct race *race, size_t candidates, size_t count, double *mean,
                                omino_error *error)
{
    struct om_trials *trials = &race->trials;
    trials->first += trials->count;
    trials->candidates = candidates;
    trials->count = count;
    if (!om_run_poll(race->run))
        OM_TRY(race->run_trials(race->context, trials, race->run, error));
    double sum = 0;
    for (size_t i = 0; i < candidates * count; i++) {
        if (trials->scores[i] == OM_STARVED_TRIAL)
            return om_no_memory(error);
        sum += (double)trials->scores[i];
    }
    *mean = sum / (double)(candidates * count);
    return OMINO_OK;
}

/* Equal totals keep their order. */
static void sort_leaders(struct race *race, int count)
{
    for (int i = 1; i < count; i++) {
        int moved = race->order[i], place = i;
        for (; place > 0 && race->totals[moved] > race->totals[race->order[place - 1]]; place--)
            race->order[place] = race->order[place - 1];
        race->order[place] = moved;
    }
}

static omino_status run_round(struct race *race, const struct om_schedule *schedule, int round,
                              omino_error *error)
{
    int runners = schedule->population >> round;
    for (int i = 0; i < runners; i++)
        memcpy(race->weights + i * schedule->space.count, race->samples[race->order[i]].weights,
               schedule->space.count * sizeof *race->weights);
    size_t count = trials_in_round(race->generation.trials, round);
    assert(runners * count <= (size_t)schedule->population * race->generation.trials);
    double mean;
    OM_TRY(take_trials(race, runners, count, &mean, error));
    if (round == 0)
        race->generation.population_score = mean;
    for (size_t i = 0; i < runners * count; i++)
        race->totals[race->order[i % runners]] += (double)race->trials.scores[i];
    sort_leaders(race, runners);
    return OMINO_OK;
}

/* Noise makes the strategy's mean wander about the optimum, so an exponential moving average of it
 * is nearer. In the first stage, when the mean still travels, an average would only lag. */
static void update_answer(struct race *race, const struct om_tuner *tuner)
{
    double rate = tuner->generations < stage_length(&tuner->schedule) ? 1 : 0.2;
    om_strategy_center(&race->strategy, race->answer);
    for (int i = 0; i < tuner->schedule.space.count; i++)
        race->answer[i] = tuner->answer[i] + rate * (race->answer[i] - tuner->answer[i]);
}

static omino_status run_race(struct race *race, const struct om_tuner *tuner, omino_error *error)
{
    const struct om_schedule *schedule = &tuner->schedule;
    race->trials.first = (uint64_t)(tuner->generations + 1) << 32;
    race->trials.level = race->generation.level;
    race->trials.weights = race->weights;
    struct om_random random = om_random_for_task(~schedule->seed, tuner->generations);
    for (int i = 0; i < schedule->population; i++) {
        om_strategy_draw(&tuner->strategy, next_step(tuner), &random, &race->samples[i]);
        race->order[i] = i;
    }
    for (int round = 0; round < ROUNDS; round++)
        OM_TRY(run_round(race, schedule, round, error));
    race->strategy = tuner->strategy;
    om_strategy_learn(&race->strategy, race->samples, race->order, schedule->population);
    update_answer(race, tuner);
    race->trials.weights = race->answer;
    return take_trials(race, 1, trials_for_answer(schedule, race->generation.trials),
                       &race->generation.score, error);
}

omino_status om_tuner_advance(struct om_tuner *tuner, om_trials_fn *run_trials, const void *context,
                              struct om_run *run, omino_error *error)
{
    struct race race = {run_trials, context, run, next_generation(tuner)};
    size_t population = tuner->schedule.population;
    struct om_pool pool = {0};
    OM_POOL_NEW(&pool, race.samples, population);
    OM_POOL_NEW(&pool, race.weights, population * tuner->schedule.space.count);
    OM_POOL_NEW(&pool, race.order, population);
    OM_POOL_NEW(&pool, race.totals, population);
    OM_POOL_NEW(&pool, race.trials.scores, population * race.generation.trials);
    omino_status status =
        !pool.failed && OM_RESERVE(tuner->curve, tuner->capacity, tuner->generations + 1)
            ? run_race(&race, tuner, error)
            : om_no_memory(error);
    om_pool_release(&pool);
    if (status != OMINO_OK || om_run_aborted(run))
        return status;
    tuner->strategy = race.strategy;
    memcpy(tuner->answer, race.answer, sizeof race.answer);
    tuner->curve[tuner->generations++] = race.generation;
    return OMINO_OK;
}
