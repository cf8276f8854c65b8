#include "format/research/tune.h"

#include "agent/versus/agent.h"
#include "base/error.h"
#include "format/text/number.h"

#include <inttypes.h>
#include <strings.h>

enum { DEFAULT_GENERATIONS = 120 };

/* Early generations take less time than a write to disk. */
static const double seconds_between_saves = 0.25;

/* ---- Options ---- */

static omino_status check_ranges(const omino_tune_options *options, int height, omino_error *error)
{
    if (options->generations > OM_MAX_GENERATIONS)
        return om_bad_input(error, "`generations` may be %d at most", OM_MAX_GENERATIONS);
    if (options->search > OM_MAX_DEPTH)
        return om_bad_input(error, "`search` may be %d at most", OM_MAX_DEPTH);
    if (options->nodes > OM_MOST_NODES)
        return om_bad_input(error, "`nodes` may be %d at most", OM_MOST_NODES);
    if (options->games > OM_MAX_TRIALS)
        return om_bad_input(error, "`games` may be %d at most", OM_MAX_TRIALS);
    if (options->rows > (uint32_t)height)
        return om_bad_input(error, "`rows` may be %d at most, the board's height", height);
    if (options->max_pieces > OM_MAX_JSON_INTEGER)
        return om_bad_input(error, "`max-pieces|max_pieces` may be %" PRIu64 " at most",
                            OM_MAX_JSON_INTEGER);
    if (options->population &&
        (options->population < OM_LEAST_POPULATION || options->population > OM_MAX_POPULATION))
        return om_bad_input(error, "`population` must be from %d to %d", OM_LEAST_POPULATION,
                            OM_MAX_POPULATION);
    if (options->step != 0 && !(options->step >= 0.001 && options->step <= 1))
        return om_bad_input(error, "`step` must be from 0.001 to 1");
    return OMINO_OK;
}

static omino_status find_objective(const char *name, struct om_study *study, omino_error *error)
{
    for (int i = 0; (study->objective = om_objective_at(i)); i++)
        if (!name || strcasecmp(name, study->objective->name) == 0)
            return OMINO_OK;
    om_error_set(error, "`objective`: '%.40s' is unknown; choose", name);
    for (int i = 0; om_objective_at(i); i++)
        om_error_append(error, "%s %s", i ? " or" : "", om_objective_at(i)->name);
    return OMINO_BAD_INPUT;
}

static omino_status plan_study(const omino_tune_options *options, const struct om_agent *from,
                               struct om_study *study, omino_error *error)
{
    OM_TRY(find_objective(options->objective, study, error));
    if (study->setup.garbage == 0 && !options->no_garbage)
        study->setup.garbage = study->objective->garbage;
    if (options->features &&
        om_parse_features(options->features, &study->features, error) != OMINO_OK) {
        om_error_prepend(error, "`features`: ");
        return OMINO_BAD_INPUT;
    }
    study->depth = (int)options->search;
    study->max_pieces = options->max_pieces;
    study->nodes = options->nodes;
    return study->objective->prepare(study, from, error);
}

static omino_status plan_schedule(const omino_tune_options *options, bool has_start,
                                  struct om_study *study, omino_error *error)
{
    struct om_schedule *schedule = &study->schedule;
    if (options->population)
        schedule->population = (int)options->population;
    if (options->step > 0)
        schedule->last_step = options->step;
    schedule->first_step = has_start ? schedule->last_step : 1;
    if (options->games)
        schedule->trials = schedule->most_trials = (int)options->games;
    if (options->rows && study->nodes)
        return om_bad_input(error, "`rows` does not apply to `objective` attack");
    if (options->rows)
        schedule->first_level = schedule->last_level = (int)options->rows;
    struct om_setup lowest;
    if (om_study_setup(study, schedule->first_level, &lowest, error) == OMINO_OK)
        return OMINO_OK;
    om_error_prepend(error, "`rows`: ");
    return OMINO_BAD_INPUT;
}

omino_status om_plan_tuning(struct om_tune_job *job, const struct om_setup *setup,
                            const struct om_agent *from, const omino_run *run, omino_error *error)
{
    omino_tune_options *options = &job->options;
    struct om_study *study = &job->tuning.study;
    study->setup = *setup;
    OM_TRY(check_ranges(options, setup->height, error));
    OM_TRY(plan_study(options, from, study, error));
    OM_TRY(plan_schedule(options, from != NULL, study, error));
    if (options->checkpoint && om_is_stream(options->checkpoint))
        return om_bad_input(error, "`checkpoint` needs a file of its own, not %s",
                            options->checkpoint);
    if (from && !study->nodes && study->depth > 1 && from->beam && from->beam != OM_DEFAULT_BEAM)
        om_note(job->notes,
                "`from|start` has a beam of %d, but weights are tuned and written for one of %d",
                from->beam, OM_DEFAULT_BEAM);
    if (!options->generations)
        options->generations = run->seconds > 0 ? OM_MAX_GENERATIONS : DEFAULT_GENERATIONS;
    study->schedule.seed = run->seed;
    om_tuner_start(&job->tuning.tuner, &study->schedule);
    job->report.tuning = &job->tuning;
    return OMINO_OK;
}

/* ---- The run ---- */

omino_status om_resume_tuning(struct om_tune_job *job, omino_error *error)
{
    const char *path = job->options.checkpoint;
    if (!path)
        return OMINO_OK;
    OM_TRY(om_load_checkpoint(path, &job->tuning, error));
    job->report.resumed_at = job->tuning.tuner.generations;
    if (job->report.resumed_at > job->options.generations)
        return om_bad_input(error, "%s is at generation %zu already; raise `generations`", path,
                            job->report.resumed_at);
    return OMINO_OK;
}

static omino_status save(const struct om_tune_job *job, omino_error *error)
{
    const char *path = job->options.checkpoint;
    return path ? om_write_file(path, om_write_checkpoint, &job->tuning, error) : OMINO_OK;
}

static omino_status run_generation(struct om_tune_job *job, om_trials_fn *play, struct om_run *run,
                                   omino_error *error)
{
    const omino_tune_options *options = &job->options;
    struct om_tuner *tuner = &job->tuning.tuner;
    bool is_open_ended = options->generations == OM_MAX_GENERATIONS;
    struct om_standing standing = om_standing_of(&job->tuning);
    om_run_stage(run, standing.text, is_open_ended ? 0 : options->generations);
    om_run_advance(run, is_open_ended ? 0 : tuner->generations);
    omino_status status = om_tuner_advance(tuner, play, &job->tuning.study, run, error);
    om_run_stage(run, "", 0);
    job->report.seconds = om_run_seconds(run);
    if (status == OMINO_OK && !om_run_aborted(run) && options->on_generation &&
        !options->on_generation(&job->base, options->context))
        om_run_cancel(run);
    job->report.abort = om_run_aborted(run);
    return status;
}

omino_status om_run_tuning(struct om_tune_job *job, om_trials_fn *play, struct om_run *run,
                           omino_error *error)
{
    double saved_at = 0;
    while (job->tuning.tuner.generations < job->options.generations && !om_run_aborted(run)) {
        OM_TRY(run_generation(job, play, run, error));
        if (om_run_seconds(run) >= saved_at + seconds_between_saves) {
            OM_TRY(save(job, error));
            saved_at = om_run_seconds(run);
        }
    }
    return save(job, error);
}

void om_note_short_trials(const struct om_tune_job *job)
{
    double best_possible = job->tuning.study.best_possible;
    if (best_possible > 0 && om_recent_score(&job->tuning.tuner) > 0.8 * best_possible)
        om_note(job->notes, "most games reach `max-pieces|max_pieces`, which hides who is better; "
                            "raise it, or lower `rows`");
}
