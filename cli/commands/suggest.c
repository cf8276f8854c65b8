#include "command.h"
#include "games/clock.h"
#include "games/situation.h"
#include "report.h"

#include "agent/versus/agent.h"
#include "format/game/replay.h"
#include "format/report/suggest_report.h"

#include <stdlib.h>

enum { DEFAULT_LISTED = 5 };

static struct om_streak read_streak(const struct cli_call *call, const struct om_rules *rules)
{
    uint64_t chain = cli_count(call, "chain", cli_flag(call, "back-to-back"), 1, UINT8_MAX);
    struct om_streak streak = {cli_count(call, "combo", 0, 0, UINT8_MAX),
                               rules->attack.surge_from ? chain : chain > 0};
    if (!rules->has_attack && (streak.combo || streak.back_to_back))
        cli_fail("the %s rules have no combos and no back to back", rules->name);
    return streak;
}

static void read_budget(const struct cli_call *call, struct om_advice *advice)
{
    bool has_clock = cli_flag(call, "think");
    if ((has_clock || cli_flag(call, "nodes")) && advice->agent.method != &om_versus_method)
        cli_fail("--%s applies only to the versus agent: best, under rules with kicks on 10x40",
                 has_clock ? "think" : "nodes");
    advice->agent.nodes =
        cli_count(call, "nodes", has_clock ? OM_MOST_NODES : advice->agent.nodes, 1, OM_MOST_NODES);
    advice->seconds = cli_real(call, "think", 0, 0.001, CLI_MOST_MILLISECONDS) / 1000;
    advice->host.now = cli_read_clock;
}

/* Release it with free(). */
static char *fumen_of(const struct om_history *line)
{
    struct om_replay replay = {0};
    om_replay_add_history(&replay, line, "the end of the line");
    char *text;
    omino_error error;
    omino_status status = om_replay_text(&replay, &text, &error);
    om_replay_free(&replay);
    cli_require(status, &error);
    return text;
}

static void print_json(const struct cli_call *call, const struct cli_situation *situation,
                       const struct om_suggest_report *report)
{
    const struct om_game *game = &report->advice.line.start;
    struct om_json json = cli_json_begin(call);
    om_json_setup(&json, game->setup);
    om_json_string(&json, "agent", report->agent_name);
    cli_json_situation(call, situation, &json);
    if (game->setup->rules->has_attack) {
        om_json_integer(&json, "combo", game->streak.combo);
        om_json_bool(&json, "back_to_back", game->streak.back_to_back);
    }
    if (game->setup->rules->attack.surge_from)
        om_json_integer(&json, "chain", game->streak.back_to_back);
    if (report->advice.seconds > 0)
        om_json_real(&json, "think", 1000 * report->advice.seconds);
    om_json_suggest(&json, report);
    om_json_end(&json);
}

/* False if there is no move. */
static bool think(const struct cli_call *call, struct om_suggest_report *report)
{
    const struct om_game *game = &report->advice.line.start;
    if (game->phase != OMINO_PHASE_PLAYING) {
        cli_complain("the game is over: the %c has no room to spawn",
                     om_piece_letter(game->falling.piece));
        return false;
    }
    omino_error error;
    double started = om_clock();
    cli_require(om_advise(&report->advice, &error), &error);
    report->seconds = om_clock() - started;
    if (cli_flag(call, "fumen"))
        report->fumen = fumen_of(&report->advice.line);
    return true;
}

static int run_suggest(struct cli_call *call)
{
    struct om_setup setup = cli_read_setup(call, "guideline");
    struct cli_situation situation = cli_read_situation(call, &setup);
    if (!situation.position.queue)
        cli_fail("suggest needs --queue, with the falling piece first, such as --queue TI");
    situation.position.streak = read_streak(call, setup.rules);
    struct om_suggest_report report = {
        .agent_name = cli_text(call, "agent", "best"),
        .most_listed = (int)cli_count(call, "list", DEFAULT_LISTED, 0, OM_MAX_PLACEMENTS)};
    struct om_advice *advice = &report.advice;
    advice->agent = cli_read_agent(report.agent_name, &setup);
    read_budget(call, advice);
    struct om_scorer *scorer = cli_new_scorer(&setup);
    advice->scorer = scorer;
    om_history_start(&advice->line, &scorer->setup, &situation.position, 0, 0);
    if (cli_flag(call, "fumen"))
        cli_require_fumen_size("--fumen", &advice->line.start);
    bool can_move = think(call, &report);
    if (call->json)
        print_json(call, &situation, &report);
    else if (can_move)
        om_print_suggest(stdout, &report, cli_text_style());
    if (can_move && situation.position.queue_length - 1 > (size_t)setup.previews)
        cli_remark(call, "the agent saw only the first %d of the queue's %zu pieces; see --preview",
                   setup.previews + 1, situation.position.queue_length);
    free((char *)report.fumen);
    free(advice->line.moves);
    free(scorer);
    cli_situation_free(&situation);
    return can_move ? CLI_DONE : CLI_NO;
}

static const struct cli_option options[] = {
    {"rules", "R", CLI_RULES_NAMES " (default: guideline)"},
    {"queue", "LETTERS",
     "the falling piece, and then those that follow (default: the fumen's quiz)"},
    CLI_BOARD_OPTIONS,
    {"agent", "A", CLI_AGENT_NAMES " or a weights file"},
    CLI_GAME_OPTIONS,
    CLI_HOLD_OPTION,
    {"combo", "N", "the latest N pieces have each cleared rows (default 0)"},
    {"back-to-back", NULL, "the latest clear was of four lines, or with a spin"},
    {"chain", "N", "the latest N clears were, for rules with a surge"},
    {"nodes", "N", "the placements that the versus agent values (default 20,000)"},
    {"think", "MS", "let the versus agent think this long; --nodes may end it sooner"},
    {"fumen", NULL, "add the line as a fumen, with a page for each piece"},
    {"list", "N", "how many of the best moves to list (default 5)"},
    {NULL},
};

const struct cli_command cli_suggest_command = {
    .name = "suggest",
    .job = CLI_GAMES,
    .rank = 1,
    .summary = "show an agent's move on a board, and why",
    .description =
        "Draws the chosen move, gives its keys, and lists the best moves with their features.\n"
        "The versus agent also shows its line: the moves that it plans for the pieces in sight.\n"
        "A board's rows go from the top down to the floor. In the list, x and y are the bottom\n"
        "left of the piece, from 0; 'ahead' is a move's value after the next piece too.\n",
    .examples =
        "  omino suggest --rules tetrix --board '####...###' --queue TI\n"
        "  omino suggest --board 'v115@bhD8CeC8JeAgH' --queue SZLOI --hold T --think 500 --fumen\n"
        "  omino suggest --rules simple --agent dt10 --size 10x10 --board stack.txt --queue S\n",
    .options = options,
    .run = run_suggest,
};
