#include "games/tune_report.h"

#include "games/words.h"
#include "report.h"

#include "format/text/number.h"

#include <math.h>

static uint64_t games_played(const struct om_tuner *tuner)
{
    uint64_t games = 0;
    for (size_t i = 0; i < tuner->generations; i++)
        games += om_trials_taken(&tuner->schedule, &tuner->curve[i]);
    return games;
}

static int latest_rows(const struct om_tuner *tuner)
{
    return tuner->generations ? tuner->curve[tuner->generations - 1].level
                              : tuner->schedule.first_level;
}

struct tune_standing tune_standing_of(const struct om_tuning *tuning)
{
    struct tune_standing standing = {"no generation has ended"};
    double score = om_recent_score(&tuning->tuner);
    if (tuning->tuner.generations)
        snprintf(standing.text, sizeof standing.text, "generation %zu: about %s%s %s on %dx%d",
                 tuning->tuner.generations, score <= -0.5 ? "-" : "",
                 om_grouped((uint64_t)llround(fabs(score))).text, tuning->study.objective->name,
                 tuning->study.setup.width, latest_rows(&tuning->tuner));
    return standing;
}

void tune_print_json(const struct tune_job *job)
{
    const struct om_tuner *tuner = &job->tuning.tuner;
    struct om_json json = cli_json_begin(job->call);
    om_json_study(&json, &job->tuning.study);
    om_json_bool(&json, "lookahead", job->tuning.study.depth > 1);
    cli_json_stopped(job->abort, &json);
    om_json_integer(&json, "generations", (int64_t)tuner->generations);
    om_json_integer(&json, "resumed_at", (int64_t)job->resumed_at);
    om_json_integer(&json, "games", (int64_t)games_played(tuner));
    om_json_integer(&json, "rows", latest_rows(tuner));
    om_json_real(&json, "score", om_recent_score(tuner));
    om_json_answer(&json, &job->tuning);
    om_json_seconds(&json, job->seconds);
    om_json_end(&json);
}

void tune_print_text(const struct tune_job *job)
{
    const struct om_study *study = &job->tuning.study;
    printf("%s rules, %dx%d; %d weight%s, %s; %s games; %.1f s\n%s\n\n", study->setup.rules->name,
           study->setup.width, study->setup.height, study->schedule.space.count,
           cli_plural(study->schedule.space.count), cli_lookahead_name(study->depth),
           om_grouped(games_played(&job->tuning.tuner)).text, job->seconds,
           tune_standing_of(&job->tuning).text);
    double weights[OM_MAX_WEIGHTS];
    om_tidy_answer(&job->tuning, weights);
    for (int i = 0; i < study->schedule.space.count; i++)
        printf("  %-20s %8.3f\n", study->objective->weight_name(study, i), weights[i]);
}
