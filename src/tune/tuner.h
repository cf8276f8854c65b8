/* Finds the weights with the highest mean score in noisy trials. It knows nothing of games. */
#ifndef OM_TUNE_TUNER_H
#define OM_TUNE_TUNER_H

#include "base/run.h"
#include "tune/strategy.h"

enum {
    OM_LEAST_POPULATION = 8,
    OM_MAX_POPULATION = 4096,
    OM_MAX_TRIALS = 4096,
    OM_MAX_GENERATIONS = 1000000
};

/* Every candidate takes every trial. A trial's number fixes its luck, so all get the same. */
struct om_trials {
    const double *weights; /* candidate by candidate */
    size_t candidates, count;
    uint64_t first; /* the number of the first; never below 2^32, where evaluations number games */
    int level;
    int64_t *scores; /* trial by trial, and within each candidate by candidate */
};

/* The score of a trial that ran out of memory, which fails its generation. */
#define OM_STARVED_TRIAL INT64_MIN

/* Fills in the scores, unless the run is aborted. */
typedef omino_status om_trials_fn(const void *context, const struct om_trials *trials,
                                  struct om_run *run, omino_error *error);

/* Generations come in stages. Each stage is at the next level, which is a dearer and truer form of
 * the problem. Once the level can rise no more, each has more trials instead. */
struct om_schedule {
    struct om_space space;
    double first_step, last_step; /* how far candidates stray, in units; it soon nears the last */
    uint64_t seed;
    int population;
    int trials, most_trials; /* for each candidate in the first round of a race */
    int first_level, last_level;
    double rise_below; /* the level stays if the mean score is this or more */
};

/* One point of the learning curve. */
struct om_generation {
    int level, trials;
    double score;            /* the mean of the answer after it, in trials that chose nothing */
    double population_score; /* the mean of all candidates in the first round */
};

struct om_tuner {
    struct om_schedule schedule;
    struct om_strategy strategy;
    double answer[OM_MAX_WEIGHTS]; /* the best weights so far */
    struct om_generation *curve;
    size_t generations, capacity;
};

/* Release it with om_tuner_free(). */
void om_tuner_start(struct om_tuner *tuner, const struct om_schedule *schedule);
void om_tuner_free(struct om_tuner *tuner);

/* Runs one generation. If that fails or the run is aborted, the tuner stays as it was. */
omino_status om_tuner_advance(struct om_tuner *tuner, om_trials_fn *run_trials, const void *context,
                              struct om_run *run, omino_error *error);

/* How many trials a generation took in all. */
uint64_t om_trials_taken(const struct om_schedule *schedule,
                         const struct om_generation *generation);

/* The mean `score` of the latest few generations at the present level; NAN if there are none. */
double om_recent_score(const struct om_tuner *tuner);

#endif
