/* The public omino_compare(). */
#include "agent/lockstep.h"
#include "agent/public_game.h"
#include "base/options.h"
#include "format/game/game_input.h"
#include "format/report/eval_report.h"
#include "format/research/report.h"
#include "format/text/number.h"

#include <math.h>

struct comparison {
    omino_game_report base;
    omino_game *start;
    struct om_player players[OM_MOST_AGENTS];
    struct om_agent agents[OM_MOST_AGENTS];
    char *names[OM_MOST_AGENTS];
    struct om_eval_report report;
};

static omino_status write_json(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    struct om_json json = {.file = file};
    om_json_object(&json, NULL);
    om_json_eval(&json, &((const struct comparison *)content)->report);
    om_json_end(&json);
    return OMINO_OK;
}

static omino_status write_text(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    om_print_eval(file, &((const struct comparison *)content)->report, (struct om_text_style){0});
    return OMINO_OK;
}

static void release(void *report)
{
    struct comparison *it = report;
    for (int i = 0; i < OM_MOST_AGENTS; i++)
        free(it->names[i]);
    free(it->report.batch.outcomes);
    omino_game_free(it->start);
}

static const struct om_report_kind kind = {{{"json", write_json}, {"txt", write_text}}, release};

static omino_status take_agent(struct comparison *it, const omino_agent *agent, const char *name,
                               omino_error *error)
{
    size_t index = it->report.batch.agent_count++;
    if (!agent)
        return om_bad_input(error, "agent %zu is NULL", index + 1);
    char numbered[32];
    snprintf(numbered, sizeof numbered, "agent %zu", index + 1);
    it->names[index] = strdup(name ? name : numbered);
    if (!it->names[index])
        return om_no_memory(error);
    it->players[index] = (struct om_player){agent, it->start->shared};
    return om_agent_of_player(&it->players[index], &it->agents[index], error);
}

static omino_status read_queue_file(const char *path, const omino_notes *notes,
                                    struct om_shared_game *shared, omino_error *error)
{
    if (shared->queue)
        return om_bad_input(error, "give `queue` or `queue-file|queue_file`, and not both");
    return om_load_queue(path, notes, &shared->queue, &shared->queue_length, error);
}

static omino_status take_limits(struct om_batch *batch, const omino_compare_options *options,
                                omino_error *error)
{
    if (options->games > OM_MAX_GAMES)
        return om_bad_input(error, "`games` may be %s at most", om_grouped(OM_MAX_GAMES).text);
    if (batch->queue && options->games > 1)
        return om_bad_input(error, "a queue is one game; leave out `games`");
    batch->games = options->games ? options->games : batch->queue ? 1 : OM_DEFAULT_GAMES;
    batch->max_pieces = options->max_pieces ? OM_MIN(options->max_pieces, OM_MAX_JSON_INTEGER)
                        : batch->queue      ? OM_MAX_JSON_INTEGER
                                            : OM_DEFAULT_MAX_PIECES;
    return OMINO_OK;
}

static omino_status compare(struct comparison *it, const omino_agent *const *agents, size_t count,
                            const omino_game_options *game, const omino_compare_options *options,
                            const omino_run *given, omino_error *error)
{
    struct om_eval_report *report = &it->report;
    OM_TRY(om_check_seed(game->seed, given, error));
    OM_TRY(omino_game_new(game, &it->start, error));
    if (options->queue_file)
        OM_TRY(read_queue_file(options->queue_file, game->notes, it->start->shared, error));
    struct om_run run;
    OM_TRY(om_run_start(&run, given, INFINITY, error));
    report->batch = om_batch_from(it->start, run.given.seed, game->number);
    report->batch.agents = it->agents;
    report->names = (const char *const *)it->names;
    OM_TRY(take_limits(&report->batch, options, error));
    for (size_t i = 0; i < count; i++)
        OM_TRY(take_agent(it, agents[i], options->names ? options->names[i] : NULL, error));
    OM_TRY(om_play_rounds(&report->batch, om_play_mixed_batch, &run, error));
    report->seconds = om_run_seconds(&run);
    report->abort = om_run_aborted(&run);
    return OMINO_OK;
}

omino_status omino_compare(const omino_agent *const *agents, size_t count,
                           const omino_game_options *game, const omino_compare_options *options,
                           const omino_run *run, omino_game_report **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(agents, error);
    if (count < 1 || count > OM_MOST_AGENTS)
        return om_bad_input(error, "`agent|agents`: 1 to %d can be compared, not %zu",
                            OM_MOST_AGENTS, count);
    omino_game_options taken_game = OMINO_GAME_DEFAULTS;
    omino_compare_options taken = OMINO_COMPARE_DEFAULTS;
    OM_TRY(om_take_options(&taken_game, sizeof taken_game, game, error));
    OM_TRY(om_take_options(&taken, sizeof taken, options, error));
    struct comparison *it = om_game_report_new(&kind, sizeof *it);
    if (!it)
        return om_no_memory(error);
    return om_hand_over(compare(it, agents, count, &taken_game, &taken, run, error), &it->base,
                        out);
}

size_t omino_game_report_games(const omino_game_report *report, size_t agent, int64_t (*rows)[6],
                               size_t capacity)
{
    if (!report || report->kind != &kind)
        return 0;
    const struct om_batch *batch = &((const struct comparison *)report)->report.batch;
    size_t count = 0;
    for (size_t game = 0; agent < batch->agent_count && game < batch->games; game++) {
        const struct om_outcome *of = om_outcome_of(batch, game, agent);
        if (of->ending == OM_NOT_STARTED)
            continue;
        uint64_t row[] = {
            game, of->lines, of->pieces, of->score, of->ending == OM_ENDED_BY_LOSS, of->attack};
        if (rows && count < capacity)
            memcpy(rows[count], row, sizeof row);
        count++;
    }
    return count;
}
