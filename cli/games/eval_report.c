#include "games/eval_report.h"

#include "games/words.h"
#include "report.h"

#include "agent/statistics.h"
#include "format/text/csv.h"
#include "format/text/number.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* ---- CSV ---- */

omino_status eval_write_games(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    const struct eval_job *job = content;
    fputs("game,agent,lines,pieces,score,finished,attack\n", file);
    for (size_t game = 0; game < job->batch.games; game++) {
        for (size_t agent = 0; agent < job->batch.agent_count; agent++) {
            const struct om_outcome *outcome = om_outcome_of(&job->batch, game, agent);
            if (outcome->ending == OM_NOT_STARTED)
                continue;
            fprintf(file, "%zu,", game);
            om_put_csv_text(file, job->names[agent]);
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

static void print_json_agent(const struct eval_job *job, size_t agent, struct om_json *json)
{
    struct om_record record = om_record_of(&job->batch, agent);
    double seconds = job->seconds * record.share_of_time;
    om_json_string(json, "agent", job->names[agent]);
    om_json_integer(json, "games", (int64_t)record.games);
    om_json_integer(json, "unfinished", (int64_t)record.unfinished);
    om_json_integer(json, "lines", (int64_t)record.lines);
    om_json_integer(json, "pieces", (int64_t)record.pieces);
    om_json_real(json, "mean_lines", record.mean_lines.mean);
    om_json_real(json, "ci95", record.mean_lines.ci95);
    om_json_real(json, "lines_per_death", record.lines_per_death);
    if (job->batch.scorer->setup.rules->has_attack)
        om_json_real(json, "attack_per_piece", (double)record.attack / (double)record.pieces);
    cli_json_search(&job->agents[agent], json);
    om_json_real(json, "pieces_per_second", round((double)record.pieces / seconds));
    om_json_seconds(json, seconds);
}

void eval_print_json(const struct eval_job *job)
{
    struct om_json json = cli_json_begin(job->call);
    cli_json_setup(&job->batch.scorer->setup, &json);
    om_json_integer(&json, "max_pieces", (int64_t)job->batch.max_pieces);
    om_json_string(&json, "queue_file", cli_text(job->call, "queue-file", NULL));
    om_json_string(&json, "cpu", om_cpu_name(om_cpu_level()));
    cli_json_stopped(job->abort, &json);
    print_json_agent(job, 0, &json);
    om_json_array(&json, "versus");
    for (size_t agent = 1; agent < job->batch.agent_count; agent++) {
        struct om_estimate difference = om_paired_difference(&job->batch, agent, 0);
        om_json_object(&json, NULL);
        print_json_agent(job, agent, &json);
        om_json_real(&json, "difference", difference.mean);
        om_json_real(&json, "difference_ci95", difference.ci95);
        om_json_bool(&json, "significant", is_significant(difference));
        om_json_end(&json);
    }
    om_json_end(&json);
    om_json_end(&json);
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

static void print_estimate(struct om_estimate estimate)
{
    printf("%s", amount(fabs(estimate.mean)).text);
    if (!isnan(estimate.ci95))
        printf(" %s %s", cli_text_style().ascii ? "+/-" : "±", amount(estimate.ci95).text);
}

static void print_agent(const struct eval_job *job, size_t agent, int name_width)
{
    struct om_record record = om_record_of(&job->batch, agent);
    printf("\n%-*s  ", name_width, cli_printable(job->names[agent]).text);
    if (!record.games) {
        puts("no game was started");
        return;
    }
    if (job->batch.games == 1) {
        printf("%s line%s, and %s", om_grouped(record.lines).text, cli_plural(record.lines),
               record.unfinished < record.games ? "lost" : "still alive");
    } else if (record.unfinished == record.games) {
        printf("no game lost in %s line%s", om_grouped(record.lines).text,
               cli_plural(record.lines));
    } else if (record.unfinished) {
        printf("about %s lines per death; %s of %s games cut short",
               amount(record.lines_per_death).text, om_grouped(record.unfinished).text,
               om_grouped(record.games).text);
    } else {
        print_estimate(record.mean_lines);
        printf(" lines a game (95 %% interval)");
    }
    if (job->batch.scorer->setup.rules->has_attack && record.pieces)
        printf("; %.3f attack a piece", (double)record.attack / (double)record.pieces);
    double speed = (double)record.pieces / (job->seconds * record.share_of_time);
    printf("\n%-*s  %s piece%s at %s a second; %s\n", name_width, "",
           om_grouped(record.pieces).text, cli_plural(record.pieces),
           om_grouped(isfinite(speed) ? (uint64_t)speed : 0).text,
           cli_lookahead_name(om_agent_depth(&job->agents[agent])));
}

static void print_comparison(const struct eval_job *job, size_t agent)
{
    const struct om_batch *batch = &job->batch;
    struct om_estimate difference = om_paired_difference(batch, agent, 0);
    struct cli_printable name = cli_printable(job->names[agent]),
                         first = cli_printable(job->names[0]);
    if (isnan(difference.mean)) {
        printf("%s and %s cannot be compared, because the run was cut short.\n", name.text,
               first.text);
        return;
    }
    bool capped = om_record_of(batch, 0).unfinished || om_record_of(batch, agent).unfinished;
    printf("%s clears ", name.text);
    print_estimate(difference);
    printf(" %s lines a game than %s%s: %s.\n", difference.mean < 0 ? "fewer" : "more", first.text,
           capped ? " within the piece limit" : "",
           isnan(difference.ci95)       ? "one game cannot show significance"
           : is_significant(difference) ? "a significant difference"
                                        : "no significant difference");
}

void eval_print_text(const struct eval_job *job)
{
    const struct om_batch *batch = &job->batch;
    const struct om_setup *setup = &batch->scorer->setup;
    printf("%s rules, %dx%d, %d preview%s; ", setup->rules->name, setup->width, setup->height,
           setup->previews, cli_plural(setup->previews));
    if (setup->garbage > 0)
        printf("%g rows of garbage a piece; ", setup->garbage);
    uint64_t games = om_record_of(batch, 0).games;
    if (batch->queue)
        printf("a queue of %s piece%s\n", om_grouped(batch->queue_length).text,
               cli_plural(batch->queue_length));
    else
        printf("%s game%s of at most %s pieces, seed %" PRIu64 "\n", om_grouped(games).text,
               cli_plural(games), om_grouped(batch->max_pieces).text, batch->seed);
    size_t name_width = 0;
    for (size_t agent = 0; agent < batch->agent_count; agent++)
        name_width = OM_MAX(name_width, strlen(job->names[agent]));
    for (size_t agent = 0; agent < batch->agent_count; agent++)
        print_agent(job, agent, (int)name_width);
    if (batch->agent_count > 1)
        putchar('\n');
    for (size_t agent = 1; agent < batch->agent_count; agent++)
        print_comparison(job, agent);
}
