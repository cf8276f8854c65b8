/* A study says which weights are tuned, in which games, and for what. */
#ifndef OM_TUNE_STUDY_H
#define OM_TUNE_STUDY_H

#include "agent/agent.h"
#include "tune/tuner.h"

struct om_objective;

/* Everything that fixes the result. The tuner's level is the height of the board. */
struct om_study {
    const struct om_objective *objective;
    struct om_setup setup; /* that the weights are for */
    uint64_t features;     /* a bit for each om_feature */
    int depth;             /* how many moves the agent looks ahead, its own included */
    uint64_t max_pieces;   /* in a trial */
    double best_possible;  /* the score of a flawless trial, or 0 if there is no such thing */
    uint32_t nodes;        /* that the versus agent values for a move; 0 for other agents */
    struct om_schedule schedule;
};

/* What is tuned, and how a trial scores it. */
struct om_objective {
    const char *name; /* also the unit of its scores */

    /* Fills in the schedule but for its seed and first step, and those of `features`, `depth` and
     * `max_pieces` that are 0. `from` is the agent to start from, or NULL. */
    omino_status (*prepare)(struct om_study *study, const struct om_agent *from,
                            omino_error *error);

    /* The score of one trial: the higher, the better. Only `dealer` may bring luck into it. The
     * scorer's setup is the study's, on a board that may be lower. It polls the run, and gives any
     * score once that is aborted, or OM_STARVED_TRIAL. */
    int64_t (*trial)(const struct om_study *study, const struct om_scorer *scorer,
                     const double *weights, struct om_dealer dealer, struct om_run *run);

    /* What weights files call each weight. */
    const char *(*weight_name)(const struct om_study *study, int index);

    /* Makes weights easier to read, without a change to how they play. May be NULL. */
    void (*tidy)(const struct om_study *study, double *weights);

    double garbage; /* the setup's, unless another rate is asked for */
};

extern const struct om_objective om_lines_objective, om_attack_objective;

/* Every objective, the default first; NULL past the last. */
const struct om_objective *om_objective_at(int index);

/* The study's setup on a board of that height. */
omino_status om_study_setup(const struct om_study *study, int rows, struct om_setup *setup,
                            omino_error *error);

/* Plays the trial whose score belongs in trials->scores[task]. */
int64_t om_play_trial(const struct om_study *study, const struct om_scorer *scorer,
                      const struct om_trials *trials, size_t task, struct om_run *run);

/* An om_trials_fn that plays on all cores. Its context is a study. */
omino_status om_play_trials(const void *study, const struct om_trials *trials, struct om_run *run,
                            omino_error *error);

#endif
