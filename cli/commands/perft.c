#include "command.h"
#include "games/options.h"
#include "progress.h"
#include "report.h"

#include "format/game/game_input.h"
#include "format/report/perft_report.h"
#include "format/rules/rules_output.h"
#include "game/perft.h"

#include <math.h>
#include <stdlib.h>

static void print_result(const struct cli_call *call, const struct om_rules *rules,
                         const struct om_perft_report *report)
{
    if (!call->json) {
        char speed[128];
        om_print_perft(stdout, report);
        fflush(stdout);
        if (om_word_perft_speed(report, speed, sizeof speed))
            cli_remark(call, "%s", speed);
        return;
    }
    struct om_json json = cli_json_begin(call);
    om_json_rules(&json, rules);
    om_json_string(&json, "queue", call->operands[0]);
    cli_json_board(call, cli_text(call, "board", NULL), &json);
    om_json_perft(&json, report);
    om_json_end(&json);
}

static int run_perft(struct cli_call *call)
{
    omino_error error;
    struct om_setup setup;
    cli_require(om_setup_init(&setup, cli_read_kick_rules(call), 0, 0, -1, &error), &error);
    struct om_board board = cli_read_board(call, &setup).board;
    struct om_run run;
    cli_require(om_run_start(&run, &call->run, INFINITY, &error), &error);
    uint8_t *queue;
    size_t length;
    cli_require(
        om_parse_queue("the queue", call->operands[0], cli_notes(), &queue, &length, &error),
        &error);
    uint64_t nodes;
    cli_catch_interrupt();
    omino_status status = om_perft(&setup, &board, queue, length, &run, &nodes, &error);
    double seconds = om_run_seconds(&run);
    cli_progress_clear();
    free(queue);
    cli_require(status, &error);
    print_result(call, setup.rules, &(struct om_perft_report){nodes, seconds});
    return CLI_DONE;
}

static const struct cli_option options[] = {
    CLI_KICK_RULES_OPTIONS,
    CLI_BOARD_OPTIONS,
    {NULL},
};

const struct cli_command cli_perft_command = {
    .name = "perft",
    .job = CLI_GAMES,
    .rank = 9,
    .summary = "count the ways to play a queue, to check a move generator",
    .operands = "LETTERS",
    .description =
        "Counts the sequences of placements, without hold. Pieces move by left, right, soft\n"
        "drop and the turns of the rules, and lines clear. Placements with the\n"
        "same cells count once. Nothing is cached, so the time is that of the move generator.\n",
    .examples = "  omino perft IOLJSZT --threads 1\n"
                "  omino perft IOLJS --rules tetrio\n"
                "  omino perft TT --board '##......../#...######/##.#######'\n",
    .options = options,
    .shared = CLI_THREADS,
    .run = run_perft,
};
