#include "command.h"
#include "games/clock.h"
#include "games/options.h"
#include "report.h"
#include "versus/lines.h"

#include "agent/versus/agent.h"
#include "agent/versus/thinker.h"
#include "format/game/protocol.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum { DEFAULT_MILLISECONDS = 100 };

struct bot {
    const struct cli_call *call;
    struct om_thinker thinker;
    struct om_rules rules;
    bool keeps_rules; /* those of its options, whatever the front end states */
};

static void forget_rules(struct bot *bot)
{
    om_beam_free(bot->thinker.beam);
    free((void *)bot->thinker.scorer);
}

/* Every agent that plays one rule set with kicks plays them all. */
static void adopt_rules(struct bot *bot, const struct om_rules *rules)
{
    struct om_thinker *thinker = &bot->thinker;
    forget_rules(bot);
    bot->rules = *rules;
    omino_error error;
    struct om_setup setup;
    cli_require(om_setup_init(&setup, &bot->rules, 0, 0, -1, &error), &error);
    thinker->scorer = cli_new_scorer(&setup);
    thinker->has_position = false;
    if (thinker->agent.method == &om_versus_method &&
        !(thinker->beam = om_beam_new(&thinker->scorer->setup, &thinker->agent.terms)))
        cli_fail("out of memory");
}

static void reply(const struct om_message *message)
{
    om_write_message(stdout, message);
    if (fflush(stdout) != 0)
        cli_exit(CLI_BAD);
}

static bool has_message(void *input)
{
    return versus_wait(input, 1, 0) == 0;
}

static omino_status suggest(struct om_thinker *thinker, omino_error *error)
{
    struct om_suggestion found;
    OM_TRY(om_thinker_suggest(thinker, &found, error));
    struct om_message message = {OM_SUGGESTION_MESSAGE, .move_count = found.count,
                                 .depth = found.depth, .nodes = (double)found.valued};
    message.nodes_a_second = found.seconds > 0 ? message.nodes / found.seconds : 0;
    for (int i = 0; i < found.count; i++)
        message.moves[i].placement = found.placements[i];
    if (found.count && thinker->beam)
        snprintf(message.text, sizeof message.text, "value %.2f; %llu nodes reused", found.value,
                 (unsigned long long)found.inherited);
    reply(&message);
    return OMINO_OK;
}

static omino_status change_position(struct om_thinker *thinker, const struct om_message *message,
                                    omino_error *error)
{
    if (message->type == OM_START_MESSAGE)
        thinker->position = message->position;
    else if (!thinker->has_position)
        return om_bad_input(error, "it has no position to go on from");
    else if (message->type == OM_PLAY_MESSAGE)
        OM_TRY(om_position_play(&thinker->position, &thinker->scorer->setup, message->placement,
                                error));
    else if (!om_position_add_piece(&thinker->position, message->piece))
        return om_bad_input(error, "the queue has %d pieces already", OM_MAX_KNOWN_PIECES);
    om_thinker_restart(thinker);
    return OMINO_OK;
}

static omino_status obey(struct om_thinker *thinker, const struct om_message *message,
                         omino_error *error)
{
    switch (message->type) {
    case OM_SUGGEST_MESSAGE:
        return suggest(thinker, error);
    case OM_START_MESSAGE:
    case OM_PLAY_MESSAGE:
    case OM_NEW_PIECE_MESSAGE:
        return change_position(thinker, message, error);
    case OM_STOP_MESSAGE:
        thinker->has_position = false;
        return OMINO_OK;
    default:
        return OMINO_OK;
    }
}

static bool is_blank(struct om_span line)
{
    while (line.length && isspace((unsigned char)line.text[line.length - 1]))
        line.length--;
    return !line.length;
}

/* `status` is that of reading the message. */
static omino_status answer_rules(struct bot *bot, const struct om_message *message,
                                 omino_status status)
{
    if (status != OMINO_OK && !bot->keeps_rules) {
        reply(&(struct om_message){OM_ERROR_MESSAGE, .text = "unsupported_rules"});
        return status;
    }
    if (message->has_rule_set && !bot->keeps_rules)
        adopt_rules(bot, &message->rule_set);
    reply(&(struct om_message){OM_READY_MESSAGE});
    return OMINO_OK;
}

static omino_status take_line(struct bot *bot, struct om_span line, struct om_message *message,
                              omino_error *error)
{
    if (line.length > VERSUS_LONGEST_LINE)
        return om_bad_input(error, "it is longer than 1 MiB");
    if (is_blank(line))
        return OMINO_OK;
    omino_status status = om_read_message(line.text, line.length, message, error);
    if (message->type == OM_RULES_MESSAGE && status != OMINO_NO_MEMORY)
        return answer_rules(bot, message, status);
    return status == OMINO_OK ? obey(&bot->thinker, message, error) : status;
}

static void serve(struct bot *bot)
{
    struct om_thinker *thinker = &bot->thinker;
    static struct versus_lines input;
    versus_lines_start(&input, STDIN_FILENO);
    thinker->host = (struct om_thinker_host){cli_read_clock, has_message, &input};
    struct om_message message = {OM_INFO_MESSAGE};
    reply(&message);
    for (size_t number = 1; message.type != OM_QUIT_MESSAGE;) {
        struct om_span line;
        omino_error error;
        if (versus_take_line(&input, &line)) {
            omino_status status = take_line(bot, line, &message, &error);
            if (status == OMINO_NO_MEMORY)
                cli_require(status, &error);
            /* The front end's game may have moved on with a line that could not be used. */
            if (status != OMINO_OK) {
                thinker->has_position = false;
                cli_remark(bot->call,
                           "line %zu is refused: %s; there is no move until the next 'start'",
                           number, error.message);
            }
            number++;
        } else if (input.has_ended) {
            break;
        } else if (versus_wait(&input, 1, om_thinker_wants_to_think(thinker) ? 0 : INFINITY) == 0) {
            versus_read(&input);
        } else if (om_thinker_wants_to_think(thinker)) {
            om_thinker_think(thinker);
        }
    }
}

static int run_bot(struct cli_call *call)
{
    versus_require_json();
    if (call->json)
        cli_fail("--json does not apply to bot, whose every message is JSON already");
    omino_error error;
    struct om_setup setup;
    cli_require(om_setup_init(&setup, cli_read_kick_rules(call), 0, 0, -1, &error), &error);
    bool has_nodes = cli_flag(call, "nodes");
    double milliseconds = cli_real(call, "think", has_nodes ? INFINITY : DEFAULT_MILLISECONDS, 0,
                                   CLI_MOST_MILLISECONDS);
    struct om_run run;
    struct bot bot = {call, .keeps_rules = cli_flag(call, "rules") || cli_flag(call, "kicks")};
    bot.thinker =
        (struct om_thinker){.agent = cli_read_agent(cli_text(call, "agent", "best"), &setup),
                            .run = &run,
                            .seed = call->run.seed,
                            .seconds = milliseconds / 1000,
                            .nodes = cli_count(call, "nodes", UINT64_MAX, 1, OM_MOST_NODES),
                            .can_be_hurried = !has_nodes && !cli_flag(call, "think")};
    if (has_nodes && bot.thinker.agent.method != &om_versus_method)
        cli_fail("--nodes applies only to best, and to weights that were tuned for attack");
    call->run.progress = NULL;
    cli_require(om_run_start(&run, &call->run, INFINITY, &error), &error);
    adopt_rules(&bot, setup.rules);
    serve(&bot);
    forget_rules(&bot);
    return CLI_DONE;
}

static const struct cli_option options[] = {
    CLI_KICK_RULES_OPTIONS,
    {"agent", "A", "best (the default), a weights file, or another agent of 'omino eval'"},
    {"think", "MS", "think this long for a move (default: 100, or until the front end asks)"},
    {"nodes", "N", "value this many placements for a move; alone, it fixes the moves"},
    {NULL},
};

const struct cli_command cli_bot_command = {
    .name = "bot",
    .job = CLI_GAMES,
    .rank = 4,
    .summary = "play versus through the Tetris Bot Protocol",
    .description =
        "Speaks the Tetris Bot Protocol on stdin and stdout, with the randomizer and move_info\n"
        "extensions. Without --rules and --kicks, it takes the rules that 'omino match' states.\n"
        "A line that it cannot use is reported on stderr, and leaves it without a move until the\n"
        "next 'start'. It ends at 'quit' or at the end of its input.\n"
        "\n"
        "With --think or --nodes, 'suggest' is answered once that budget is spent. Without them,\n"
        "a front end that waits before it asks is answered at once, and one that never waits\n"
        "is answered after 100 ms.\n",
    .examples = "  omino match 'omino bot' --think 20\n"
                "  omino bot --nodes 100000 --threads 1 < messages.jsonl\n",
    .options = options,
    .shared = CLI_SEED | CLI_THREADS,
    .run = run_bot,
};
