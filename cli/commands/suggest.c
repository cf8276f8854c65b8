#include "command.h"
#include "games/clock.h"
#include "games/situation.h"
#include "report.h"

#include "agent/versus/agent.h"
#include "format/research/suggest.h"

#include <stdlib.h>

static omino_suggest_options read_options(const struct cli_call *call)
{
    omino_suggest_options options = OMINO_SUGGEST_DEFAULTS;
    options.name = cli_text(call, "agent", "best");
    options.list = cli_count(call, "list", options.list, 0, OM_MAX_PLACEMENTS);
    options.combo = cli_count(call, "combo", 0, 0, UINT8_MAX);
    options.chain = cli_count(call, "chain", cli_flag(call, "back-to-back"), 1, UINT8_MAX);
    options.nodes = cli_count(call, "nodes", 0, 1, OM_MOST_NODES);
    options.think = cli_real(call, "think", 0, 0.001, CLI_MOST_MILLISECONDS);
    options.fumen = cli_flag(call, "fumen");
    return options;
}

static void print_json(const struct cli_call *call, const struct om_given_situation *situation,
                       const struct om_suggest_report *report)
{
    struct om_json json = cli_json_begin(call);
    cli_json_situation(call, situation, &json);
    om_json_suggest(&json, report);
    om_json_end(&json);
}

static int run_suggest(struct cli_call *call)
{
    struct om_setup setup = cli_read_setup(call, "guideline");
    struct om_given_situation situation = cli_read_situation(call, &setup);
    omino_suggest_options options = read_options(call);
    struct om_suggest_report report = {.advice.agent = cli_read_agent(options.name, &setup)};
    struct om_scorer *scorer = cli_new_scorer(&setup);
    report.advice.scorer = scorer;
    omino_error error;
    omino_status status = om_ask_suggestion(&report, situation.position, &options, &error);
    if (status == OMINO_OK)
        status = om_answer_suggestion(&report, NULL, cli_notes(), &error);
    if (call->json && (status == OMINO_OK || status == OMINO_IMPOSSIBLE))
        print_json(call, &situation, &report);
    else if (status == OMINO_OK)
        om_print_suggest(stdout, &report, cli_text_style());
    om_suggestion_free(&report);
    free(scorer);
    om_situation_free(&situation);
    cli_require(status, &error);
    return CLI_DONE;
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
