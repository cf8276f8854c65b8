#include "format/report/eval_report.h"

#include "agent/statistics.h"
#include "format/rules/rules_output.h"
#include "format/text/csv.h"
#include "format/text/number.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* ---- CSV ---- */

omino_status om_write_games(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    const struct om_eval_report *report = content;
    fputs("game,agent,lines,pieces,score,finished,attack\n", file);
    for (size_t game = 0; game < report->batch.games; game++) {
        for (size_t agent = 0; agent < report->batch.agent_count; agent++) {
            const struct om_outcome *outcome = om_outcome_of(&report->batch, game, agent);
            if (outcome->ending == OM_NOT_STARTED)
                continue;
            fprintf(file, "%zu,", game);
            om_put_csv_text(file, report->names[agent]);
            fprintf(file, ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%d,%" PRIu64 "\n", outcome->lines,
                    outcome->pieces, outcome->score, outcome->ending == OM_ENDED_BY_LOSS,
                    outcome->attack);
        }
    }
    return OMINO_OK;
}

/* ---- JSON ---- */

static bool is_significant(struct om_estimate difference)
{
    return fabs(difference.mean) > difference.ci95;
}

static void print_json_agent(const struct om_eval_report *report, size_t agent,
                             struct om_json *json)
{
    struct om_record record = om_record_of(&report->batch, agent);
    om_json_string(json, "agent", report->names[agent]);
    om_json_integer(json, "games", (int64_t)record.games);
    om_json_integer(json, "unfinished", (int64_t)record.unfinished);
    om_json_integer(json, "lines", (int64_t)record.lines);
    om_json_integer(json, "pieces", (int64_t)record.pieces);
    om_json_real(json, "mean_lines", record.mean_lines.mean);
    om_json_real(json, "ci95", record.mean_lines.ci95);
    om_json_real(json, "lines_per_death", record.lines_per_death);
    if (report->batch.scorer->setup.rules->has_attack)
        om_json_real(json, "attack_per_piece", record.attack_per_piece);
    om_json_search(json, &report->batch.agents[agent]);
    om_json_real(json, "pieces_per_second", round(om_pieces_per_second(&record, report->seconds)));
    om_json_seconds(json, report->seconds * record.share_of_time);
}

void om_json_eval(struct om_json *json, const struct om_eval_report *report)
{
    om_json_setup(json, &report->batch.scorer->setup);
    om_json_integer(json, "max_pieces", (int64_t)report->batch.max_pieces);
    om_json_string(json, "cpu", om_cpu_name(om_cpu_level()));
    om_json_stopped(json, report->abort);
    print_json_agent(report, 0, json);
    om_json_array(json, "versus");
    for (size_t agent = 1; agent < report->batch.agent_count; agent++) {
        struct om_estimate difference = om_paired_difference(&report->batch, agent, 0);
        om_json_object(json, NULL);
        print_json_agent(report, agent, json);
        om_json_real(json, "difference", difference.mean);
        om_json_real(json, "difference_ci95", difference.ci95);
        om_json_bool(json, "significant", is_significant(difference));
        om_json_end(json);
    }
    om_json_end(json);
}

/* ---- Text ---- */

/* Small amounts keep a decimal. */
static struct om_grouped amount(double value)
{
    struct om_grouped text = om_grouped((uint64_t)llround(value));
    if (value < 100)
        snprintf(text.text, sizeof text.text, "%.1f", value);
    return text;
}

static void print_estimate(FILE *file, struct om_estimate estimate, struct om_text_style style)
{
    fprintf(file, "%s", amount(fabs(estimate.mean)).text);
    if (!isnan(estimate.ci95))
        fprintf(file, " %s %s", style.ascii ? "+/-" : "±", amount(estimate.ci95).text);
}

static void print_agent(FILE *file, const struct om_eval_report *report, size_t agent,
                        int name_width, struct om_text_style style)
{
    struct om_record record = om_record_of(&report->batch, agent);
    fprintf(file, "\n%-*s  ", name_width, om_printable(report->names[agent]).text);
    if (!record.games) {
        fputs("no game was started\n", file);
        return;
    }
    if (report->batch.games == 1) {
        fprintf(file, "%s line%s, and %s", om_grouped(record.lines).text, om_plural(record.lines),
                record.unfinished < record.games ? "lost" : "still alive");
    } else if (record.unfinished == record.games) {
        fprintf(file, "no game lost in %s line%s", om_grouped(record.lines).text,
                om_plural(record.lines));
    } else if (record.unfinished) {
        fprintf(file, "about %s lines per death; %s of %s games cut short",
                amount(record.lines_per_death).text, om_grouped(record.unfinished).text,
                om_grouped(record.games).text);
    } else {
        print_estimate(file, record.mean_lines, style);
        fprintf(file, " lines a game (95 %% interval)");
    }
    if (!isnan(record.attack_per_piece))
        fprintf(file, "; %.3f attack a piece", record.attack_per_piece);
    double speed = om_pieces_per_second(&record, report->seconds);
    fprintf(file, "\n%-*s  %s piece%s at %s a second; %s\n", name_width, "",
            om_grouped(record.pieces).text, om_plural(record.pieces),
            om_grouped(isfinite(speed) ? (uint64_t)speed : 0).text,
            om_lookahead_name(om_agent_depth(&report->batch.agents[agent])));
}

static void print_comparison(FILE *file, const struct om_eval_report *report, size_t agent,
                             struct om_text_style style)
{
    const struct om_batch *batch = &report->batch;
    struct om_estimate difference = om_paired_difference(batch, agent, 0);
    struct om_printable name = om_printable(report->names[agent]),
                        first = om_printable(report->names[0]);
    if (isnan(difference.mean)) {
        fprintf(file, "%s and %s cannot be compared, because the run was cut short.\n", name.text,
                first.text);
        return;
    }
    bool capped = om_record_of(batch, 0).unfinished || om_record_of(batch, agent).unfinished;
    fprintf(file, "%s clears ", name.text);
    print_estimate(file, difference, style);
    fprintf(file, " %s lines a game than %s%s: %s.\n", difference.mean < 0 ? "fewer" : "more",
            first.text, capped ? " within the piece limit" : "",
            isnan(difference.ci95)       ? "one game cannot show significance"
            : is_significant(difference) ? "a significant difference"
                                         : "no significant difference");
}

void om_print_eval(FILE *file, const struct om_eval_report *report, struct om_text_style style)
{
    const struct om_batch *batch = &report->batch;
    const struct om_setup *setup = &batch->scorer->setup;
    om_print_rules(file, setup->rules);
    fprintf(file, ", %dx%d, %d preview%s; ", setup->width, setup->height, setup->previews,
            om_plural(setup->previews));
    if (setup->garbage > 0)
        fprintf(file, "%g rows of garbage a piece; ", setup->garbage);
    uint64_t games = om_record_of(batch, 0).games;
    if (batch->queue)
        fprintf(file, "a queue of %s piece%s\n", om_grouped(batch->queue_length).text,
                om_plural(batch->queue_length));
    else
        fprintf(file, "%s game%s of at most %s pieces, seed %" PRIu64 "\n", om_grouped(games).text,
                om_plural(games), om_grouped(batch->max_pieces).text, batch->seed);
    size_t name_width = 0;
    for (size_t agent = 0; agent < batch->agent_count; agent++)
        name_width = OM_MAX(name_width, strlen(report->names[agent]));
    for (size_t agent = 0; agent < batch->agent_count; agent++)
        print_agent(file, report, agent, (int)name_width, style);
    if (batch->agent_count > 1)
        fputc('\n', file);
    for (size_t agent = 1; agent < batch->agent_count; agent++)
        print_comparison(file, report, agent, style);
}
