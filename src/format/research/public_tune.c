/* The public omino_tune(). */
#include "agent/public_game.h"
#include "base/options.h"
#include "format/game/game_input.h"
#include "format/research/tune.h"

#include <math.h>

struct tuning {
    struct om_tune_job job;
    struct om_rules rules;
};

static const struct om_tune_report *report_in(const void *content)
{
    return &((const struct om_tune_job *)content)->report;
}

static omino_status write_json(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    struct om_json json = {.file = file};
    om_json_object(&json, NULL);
    om_json_tune(&json, report_in(content));
    om_json_end(&json);
    return OMINO_OK;
}

static omino_status write_text(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    om_print_tune(file, report_in(content));
    return OMINO_OK;
}

static omino_status write_weights(FILE *file, const void *content, omino_error *error)
{
    return om_write_tuned_weights(file, report_in(content)->tuning, error);
}

static omino_status write_csv(FILE *file, const void *content, omino_error *error)
{
    return om_write_curve_csv(file, report_in(content)->tuning, error);
}

static omino_status write_svg(FILE *file, const void *content, omino_error *error)
{
    return om_write_curve_svg(file, report_in(content)->tuning, error);
}

static void release(void *report)
{
    om_tuner_free(&((struct om_tune_job *)report)->tuning.tuner);
}

static const struct om_report_kind kind = {{{"json", write_json},
                                            {"txt", write_text},
                                            {"weights", write_weights},
                                            {"csv", write_csv},
                                            {"svg", write_svg}},
                                           release};

static omino_status prepare(struct tuning *it, const omino_game_options *game, const omino_run *run,
                            omino_error *error)
{
    const omino_tune_options *options = &it->job.options;
    if (game->board || game->queue || game->hold)
        return om_bad_input(error, "tuning takes no `board`, `queue` or `hold`");
    OM_TRY(om_check_seed(game->seed, run, error));
    struct om_setup setup;
    OM_TRY(om_read_setup(game, &it->rules, &setup, error));
    struct om_agent from;
    if (options->start)
        OM_TRY(om_resolve_agent(options->start, &setup, &from, error));
    OM_TRY(om_plan_tuning(&it->job, &setup, options->start ? &from : NULL, run, error));
    if (options->checkpoint)
        OM_TRY(om_check_writable(options->checkpoint, error));
    return om_resume_tuning(&it->job, error);
}

omino_status omino_tune(const omino_game_options *game, const omino_tune_options *options,
                        const omino_run *run, omino_game_report **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    omino_game_options taken_game = OMINO_GAME_DEFAULTS;
    omino_tune_options taken = OMINO_TUNE_DEFAULTS;
    struct om_run live;
    OM_TRY(om_take_options(&taken_game, sizeof taken_game, game, error));
    OM_TRY(om_take_options(&taken, sizeof taken, options, error));
    OM_TRY(om_run_start(&live, run, INFINITY, error));
    struct tuning *it = om_game_report_new(&kind, sizeof *it);
    if (!it)
        return om_no_memory(error);
    struct om_tune_job *job = &it->job;
    job->options = taken;
    job->notes = taken_game.notes;
    omino_status status = prepare(it, &taken_game, &live.given, error);
    if (status != OMINO_OK)
        return om_hand_over(status, &job->base, out);
    status = om_run_tuning(job, om_play_trials, &live, error);
    if (!job->tuning.tuner.generations) {
        omino_game_report_free(&job->base);
        return status == OMINO_OK ? om_run_verdict(&live, "the first generation", error) : status;
    }
    om_note_short_trials(job);
    *out = &job->base;
    return status;
}
