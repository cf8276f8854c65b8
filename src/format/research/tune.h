/* The steps of a tuning run, which the command and omino_tune() share. */
#ifndef OM_FORMAT_RESEARCH_TUNE_H
#define OM_FORMAT_RESEARCH_TUNE_H

#include "format/report/tune_report.h"
#include "format/research/report.h"

/* Start from {0}, and do not move it. Release `tuning.tuner` with om_tuner_free(). */
struct om_tune_job {
    omino_game_report base;
    omino_tune_options options; /* with the generations at which to stop */
    const omino_notes *notes;
    struct om_tuning tuning;
    struct om_tune_report report;
};

/* For a job whose `options` and `notes` are set. `from` stands for the options' `start`. */
omino_status om_plan_tuning(struct om_tune_job *job, const struct om_setup *setup,
                            const struct om_agent *from, const omino_run *run, omino_error *error);

/* Goes on from the checkpoint, if there is one. */
omino_status om_resume_tuning(struct om_tune_job *job, omino_error *error);

/* After a failure, the report still holds the generations so far. */
omino_status om_run_tuning(struct om_tune_job *job, om_trials_fn *play, struct om_run *run,
                           omino_error *error);

/* Notes it if the games were too short to tell the candidates apart. */
void om_note_short_trials(const struct om_tune_job *job);

#endif
