#include "tune/study.h"

#include "base/error.h"
#include "base/parallel.h"

#include <stdlib.h>

const struct om_objective *om_objective_at(int index)
{
    static const struct om_objective *const all[] = {&om_lines_objective, &om_attack_objective,
                                                     NULL};
    return all[index];
}

omino_status om_study_setup(const struct om_study *study, int rows, struct om_setup *setup,
                            omino_error *error)
{
    const struct om_setup *full = &study->setup;
    OM_TRY(om_setup_init(setup, full->rules, full->width, rows, full->previews, error));
    setup->garbage = full->garbage;
    return OMINO_OK;
}

int64_t om_play_trial(const struct om_study *study, const struct om_scorer *scorer,
                      const struct om_trials *trials, size_t task, struct om_run *run)
{
    if (om_run_aborted(run))
        return 0;
    const double *weights =
        trials->weights + task % trials->candidates * study->schedule.space.count;
    uint64_t number = trials->first + task / trials->candidates;
    return study->objective->trial(study, scorer, weights,
                                   om_seeded_dealer(study->schedule.seed, number), run);
}

struct job {
    const struct om_study *study;
    const struct om_scorer *scorer;
    const struct om_trials *trials;
    struct om_run *run;
};

static void play_one(void *context, size_t task, int worker)
{
    (void)worker;
    const struct job *job = context;
    job->trials->scores[task] = om_play_trial(job->study, job->scorer, job->trials, task, job->run);
}

omino_status om_play_trials(const void *study, const struct om_trials *trials, struct om_run *run,
                            omino_error *error)
{
    struct om_setup setup;
    OM_TRY(om_study_setup(study, trials->level, &setup, error));
    struct om_scorer *scorer = om_scorer_new(&setup, om_cpu_level());
    if (!scorer)
        return om_no_memory(error);
    om_parallel_for(run, trials->candidates * trials->count, play_one,
                    &(struct job){study, scorer, trials, run});
    free(scorer);
    return OMINO_OK;
}
