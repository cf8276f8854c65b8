#include "format/research/suggest.h"

#include "agent/public_game.h"
#include "agent/versus/agent.h"
#include "base/options.h"
#include "format/game/replay.h"
#include "format/game/situation.h"
#include "format/research/report.h"

#include <math.h>

enum { MOST_MILLISECONDS = 3600000 };

static omino_status take_streak(const omino_suggest_options *options, const struct om_rules *rules,
                                struct om_streak *streak, omino_error *error)
{
    if (options->combo > UINT8_MAX || options->chain > UINT8_MAX)
        return om_bad_input(error, "`combo` and `chain` may be %d at most", UINT8_MAX);
    if (!rules->has_attack && (options->combo || options->chain))
        return om_bad_input(error, "the %s rules have no combos and no back to back", rules->name);
    *streak = (struct om_streak){options->combo,
                                 rules->attack.surge_from ? options->chain : options->chain > 0};
    return OMINO_OK;
}

static omino_status take_budget(const omino_suggest_options *options, struct om_advice *advice,
                                omino_error *error)
{
    if (!(options->think >= 0 && options->think <= MOST_MILLISECONDS))
        return om_bad_input(error, "`think` goes up to %d milliseconds", MOST_MILLISECONDS);
    if (options->nodes > OM_MOST_NODES)
        return om_bad_input(error, "`nodes` may be %d at most", OM_MOST_NODES);
    bool has_clock = options->think > 0;
    if (!has_clock && !options->nodes)
        return OMINO_OK;
    if (advice->agent.method != &om_versus_method) {
        om_error_set(error, has_clock ? "`think`" : "`nodes`");
        om_error_append(error,
                        " applies only to the versus agent: best, under rules with kicks on 10x40");
        return OMINO_BAD_INPUT;
    }
    advice->agent.nodes = options->nodes ? options->nodes : OM_MOST_NODES;
    advice->seconds = options->think / 1000;
    return OMINO_OK;
}

omino_status om_ask_suggestion(struct om_suggest_report *report, struct om_situation situation,
                               const omino_suggest_options *options, omino_error *error)
{
    struct om_advice *advice = &report->advice;
    const struct om_setup *setup = &advice->scorer->setup;
    if (!situation.queue)
        return om_bad_input(error,
                            "suggest needs `queue`, with the falling piece first, such as TI");
    OM_TRY(take_streak(options, setup->rules, &situation.streak, error));
    OM_TRY(take_budget(options, advice, error));
    report->agent_name = options->name;
    report->most_listed = (int)OM_MIN(options->list, OM_MAX_PLACEMENTS);
    report->wants_fumen = options->fumen;
    om_history_start(&advice->line, setup, &situation, 0, 0);
    if (!options->fumen || om_check_fits_fumen(&advice->line.start, error) == OMINO_OK)
        return OMINO_OK;
    om_error_prepend(error, "`fumen`: ");
    return OMINO_BAD_INPUT;
}

static omino_status add_fumen(struct om_suggest_report *report, omino_error *error)
{
    struct om_replay replay = {0};
    om_replay_add_history(&replay, &report->advice.line, "the end of the line");
    omino_status status = om_replay_text(&replay, &report->fumen, error);
    om_replay_free(&replay);
    return status;
}

/* When the run ends, so has any time to think. */
static double read_clock(void *run)
{
    return om_run_poll(run) ? INFINITY : om_clock();
}

omino_status om_answer_suggestion(struct om_suggest_report *report, const omino_run *run,
                                  const omino_notes *notes, omino_error *error)
{
    const struct om_game *game = &report->advice.line.start;
    if (game->phase != OMINO_PHASE_PLAYING)
        return om_fail(error, OMINO_IMPOSSIBLE, "the game is over: the %c has no room to spawn",
                       om_piece_letter(game->falling.piece));
    struct om_run live;
    OM_TRY(om_run_start(&live, run, INFINITY, error));
    report->advice.host = (struct om_thinker_host){.now = read_clock, .context = &live};
    omino_status status = om_advise(&report->advice, error);
    report->advice.host = (struct om_thinker_host){0};
    OM_TRY(om_run_verdict(&live, "the search", error));
    OM_TRY(status);
    report->seconds = om_run_seconds(&live);
    int seen = game->setup->previews + 1;
    if (game->dealer.queue_length)
        om_note(notes, "the agent saw only the first %d of the queue's %zu pieces; see `preview`",
                seen, seen + game->dealer.queue_length);
    return report->wants_fumen ? add_fumen(report, error) : OMINO_OK;
}

void om_suggestion_free(struct om_suggest_report *report)
{
    free(report->fumen);
    free(report->advice.line.moves);
}

/* ---- The public call ---- */

struct suggestion {
    omino_game_report base;
    struct om_rules rules;
    struct om_scorer *scorer;
    struct om_given_situation given;
    char *name;
    struct om_suggest_report report;
};

static omino_status write_json(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    const struct suggestion *it = content;
    struct om_json json = {.file = file};
    om_json_object(&json, NULL);
    om_json_string(&json, "queue", it->given.letters);
    om_json_suggest(&json, &it->report);
    om_json_end(&json);
    return OMINO_OK;
}

static omino_status write_text(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    om_print_suggest(file, &((const struct suggestion *)content)->report,
                     (struct om_text_style){0});
    return OMINO_OK;
}

static omino_status write_svg(FILE *file, const void *content, omino_error *error)
{
    return om_write_move_svg(file, &((const struct suggestion *)content)->report, error);
}

static void release(void *report)
{
    struct suggestion *it = report;
    om_suggestion_free(&it->report);
    om_situation_free(&it->given);
    free(it->name);
    free(it->scorer);
}

static const struct om_report_kind kind = {
    {{"json", write_json}, {"txt", write_text}, {"svg", write_svg}}, release};

static omino_status suggest(struct suggestion *it, const omino_agent *agent,
                            const omino_game_options *game, omino_suggest_options options,
                            const omino_run *run, omino_error *error)
{
    struct om_setup setup;
    OM_TRY(om_read_situation_options(game, options.page, &it->rules, &setup, &it->given, error));
    OM_TRY(om_resolve_agent(agent, &setup, &it->report.advice.agent, error));
    it->report.advice.scorer = it->scorer = om_scorer_new(&setup, om_cpu_level());
    options.name = it->name = strdup(options.name ? options.name : "the agent");
    if (!it->scorer || !it->name)
        return om_no_memory(error);
    OM_TRY(om_ask_suggestion(&it->report, it->given.position, &options, error));
    return om_answer_suggestion(&it->report, run, game->notes, error);
}

omino_status omino_suggest(const omino_agent *agent, const omino_game_options *game,
                           const omino_suggest_options *options, const omino_run *run,
                           omino_game_report **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(agent, error);
    omino_game_options taken_game = OMINO_GAME_DEFAULTS;
    omino_suggest_options taken = OMINO_SUGGEST_DEFAULTS;
    OM_TRY(om_take_options(&taken_game, sizeof taken_game, game, error));
    OM_TRY(om_take_options(&taken, sizeof taken, options, error));
    struct suggestion *it = om_game_report_new(&kind, sizeof *it);
    if (!it)
        return om_no_memory(error);
    return om_hand_over(suggest(it, agent, &taken_game, taken, run, error), &it->base, out);
}
