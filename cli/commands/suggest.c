#include "command.h"
#include "games/options.h"
#include "report.h"

#include "base/run.h"
#include "format/fumen/quiz.h"
#include "format/report/suggest_report.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_LISTED = 5 };

static void think(struct om_suggest_report *report, int most_listed)
{
    const struct om_method *method = report->agent.method;
    double started = om_clock();
    bool had_memory = method->plan(&report->agent, report->scorer, &report->game, &report->plan);
    report->seconds = om_clock() - started;
    report->utility = method->utility(&report->agent, report->scorer, &report->game);
    report->candidate_count =
        method->rank(&report->agent, report->scorer, &report->game, report->candidates);
    if (!had_memory || !report->candidate_count)
        cli_fail("out of memory");
    for (int i = 0; i < report->candidate_count && report->listed < most_listed; i++) {
        bool repeated = false;
        for (int j = 0; j < report->listed; j++)
            repeated |= om_same_cells(&report->game.setup->forms, report->candidates[i].placement,
                                      report->candidates[j].placement);
        if (!repeated)
            report->candidates[report->listed++] = report->candidates[i];
    }
}

/* Gives the queue of a quiz, to be released with free(), and puts its held piece in `*hold`. */
static uint8_t *read_quiz(const char *text, const struct om_rules *rules, int *hold, size_t *length)
{
    struct om_quiz quiz;
    char *letters = strdup(text);
    if (!letters)
        cli_fail("out of memory");
    if (!om_read_quiz(text, &quiz) || !strchr(";", *om_quiz_letters(&quiz, letters)) || !*letters)
        cli_fail("'%s' gives no queue; " OM_QUIZ_FORM, om_printable(text).text);
    if (quiz.hold != OM_NO_PIECE) {
        if (!om_rules_have_key(rules, OMINO_KEY_HOLD))
            cli_fail("the quiz has a piece on hold, but the %s rules have no hold", rules->name);
        if (*hold != OM_NO_PIECE && *hold != quiz.hold)
            cli_fail("--hold: the quiz has %c on hold", om_piece_letter(quiz.hold));
        *hold = quiz.hold;
    }
    omino_error error;
    uint8_t *queue;
    omino_status status = om_parse_queue("the quiz", letters, NULL, &queue, length, &error);
    free(letters);
    cli_require(status, &error);
    return queue;
}

static void print_json(const struct cli_call *call, const struct om_suggest_report *report,
                       const char *queue)
{
    struct om_json json = cli_json_begin(call);
    om_json_setup(&json, report->game.setup);
    om_json_string(&json, "agent", report->agent_name);
    om_json_string(&json, "queue", queue);
    cli_json_board(call, cli_text(call, "board", NULL), &json);
    om_json_string(&json, "hold", cli_text(call, "hold", NULL));
    om_json_suggest(&json, report);
    om_json_end(&json);
}

static int run_suggest(struct cli_call *call)
{
    struct om_setup setup = cli_read_setup(call, NULL);
    struct om_drawn_board drawn = cli_read_board(call, &setup);
    int hold = cli_read_hold(call, setup.rules);
    if (!cli_flag(call, "queue") && !om_is_quiz(drawn.comment))
        cli_fail("suggest needs --queue, with the falling piece first, such as --queue TI");
    int most_listed = (int)cli_count(call, "list", DEFAULT_LISTED, 0, OM_MAX_PLACEMENTS);
    struct om_suggest_report report = {.agent_name = cli_text(call, "agent", "best")};
    const char *letters = cli_text(call, "queue", drawn.comment);
    report.agent = cli_read_agent(report.agent_name, &setup);
    size_t length;
    uint8_t *queue = om_is_quiz(letters) ? read_quiz(letters, setup.rules, &hold, &length)
                                         : cli_read_queue(call, "queue", &length);
    struct om_scorer *scorer = cli_new_scorer(&setup);
    report.scorer = scorer;
    om_game_start(&report.game, &scorer->setup, &drawn.board, om_queue_dealer(queue, length));
    report.game.hold = hold;
    bool can_move = report.game.phase == OMINO_PHASE_PLAYING;
    if (can_move)
        think(&report, most_listed);
    else
        cli_complain("the game is over: the %c has no room to spawn", om_piece_letter(queue[0]));
    if (call->json)
        print_json(call, &report, letters);
    else if (can_move)
        om_print_suggest(stdout, &report, cli_text_style());
    if (can_move && length - 1 > (size_t)setup.previews)
        cli_remark(call, "the agent saw only the first %d of the queue's %zu pieces; see --preview",
                   setup.previews + 1, length);
    free(scorer);
    free(queue);
    return can_move ? CLI_DONE : CLI_NO;
}

static const struct cli_option options[] = {
    {"rules", "R", CLI_RULES_NAMES},
    {"queue", "LETTERS",
     "the falling piece, and then those that follow (default: the fumen's quiz)"},
    CLI_BOARD_OPTIONS,
    {"agent", "A", CLI_AGENT_NAMES " or a weights file"},
    CLI_GAME_OPTIONS,
    {"hold", "P", "the piece on hold, under guideline"},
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
        "A board's rows go from the top down to the floor. In the list, x and y are the bottom\n"
        "left of the piece, from 0; 'ahead' is a move's value after the next piece too.\n",
    .examples =
        "  omino suggest --rules tetrix --board '####...###' --queue TI\n"
        "  omino suggest --rules guideline --board 'v115@bhD8CeC8JeAgH' --queue SZLOI --hold T\n"
        "  omino suggest --rules simple --agent dt10 --size 10x10 --board stack.txt --queue S\n",
    .options = options,
    .run = run_suggest,
};
