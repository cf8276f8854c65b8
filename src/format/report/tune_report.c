#include "format/report/tune_report.h"

#include "format/rules/rules_output.h"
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

struct om_standing om_standing_of(const struct om_tuning *tuning)
{
    struct om_standing standing = {"no generation has ended"};
    double score = om_recent_score(&tuning->tuner);
    if (tuning->tuner.generations)
        snprintf(standing.text, sizeof standing.text, "generation %zu: about %s%s %s on %dx%d",
                 tuning->tuner.generations, score <= -0.5 ? "-" : "",
                 om_grouped((uint64_t)llround(fabs(score))).text, tuning->study.objective->name,
                 tuning->study.setup.width, latest_rows(&tuning->tuner));
    return standing;
}

void om_json_tune(struct om_json *json, const struct om_tune_report *report)
{
    const struct om_tuner *tuner = &report->tuning->tuner;
    om_json_study(json, &report->tuning->study);
    om_json_bool(json, "lookahead", report->tuning->study.depth > 1);
    om_json_stopped(json, report->abort);
    om_json_integer(json, "generations", (int64_t)tuner->generations);
    om_json_integer(json, "resumed_at", (int64_t)report->resumed_at);
    om_json_integer(json, "games", (int64_t)games_played(tuner));
    om_json_integer(json, "rows", latest_rows(tuner));
    om_json_real(json, "score", om_recent_score(tuner));
    om_json_answer(json, report->tuning);
    om_json_seconds(json, report->seconds);
}

void om_print_tune(FILE *file, const struct om_tune_report *report)
{
    const struct om_study *study = &report->tuning->study;
    om_print_rules(file, study->setup.rules);
    fprintf(file, ", %dx%d; %d weight%s, %s; %s games; %.1f s\n%s\n\n", study->setup.width,
            study->setup.height, study->schedule.space.count,
            om_plural(study->schedule.space.count), om_lookahead_name(study->depth),
            om_grouped(games_played(&report->tuning->tuner)).text, report->seconds,
            om_standing_of(report->tuning).text);
    double weights[OM_MAX_WEIGHTS];
    om_tidy_answer(report->tuning, weights);
    for (int i = 0; i < study->schedule.space.count; i++)
        fprintf(file, "  %-20s %8.3f\n", study->objective->weight_name(study, i), weights[i]);
}
