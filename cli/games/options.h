/* The options that the commands for games share. Each function ends the program if its input is
 * bad. */
#ifndef CLI_GAMES_OPTIONS_H
#define CLI_GAMES_OPTIONS_H

#include "command.h"

#include "format/game/game_input.h"
#include "format/text/json_writer.h"

/* Rows for a command's table of options. */
/* clang-format off */
#define CLI_KICKS_OPTION \
    {"kicks", "FILE", "a kick table in solution-finder's .properties format, in place of the rules' own"}
#define CLI_KICK_RULES_OPTIONS \
    {"rules", "R", "guideline (the default), tetrio, jstris or a rules file"}, \
    CLI_KICKS_OPTION
#define CLI_RANDOMIZER_OPTIONS \
    {"randomizer", "KIND", "uniform or bag (default: as the rules say)", .choices = om_randomizer_names}, \
    {"deal", "LETTERS", "the pieces to draw from, or the bag's content, such as SZ (default: all seven)"}
#define CLI_GAME_OPTIONS \
    CLI_KICKS_OPTION, \
    {"size", "WxH", "the board, from 4x4 to 16x60 (default 10x20; with kicks 10x40)"}, \
    {"preview", "K", "how many next pieces are shown (default: with kicks 5, tetrix 1, simple 0)"}
#define CLI_GARBAGE_OPTION \
    {"garbage", "RATE", "with kicks: the mean rows a piece that arrive at random, 0 (the default) to 2"}
#define CLI_PAGE_OPTION {"page", "N", "the page of a fumen that holds the board (default 1)"}
#define CLI_BOARD_OPTIONS \
    {"board", "BOARD", "a file, a fumen, or rows such as '#........./####...###' (default: empty)"}, \
    CLI_PAGE_OPTION
/* clang-format on */

#define CLI_RULES_NAMES "guideline, tetrio, jstris, tetrix, simple or a rules file"
#define CLI_AGENT_NAMES                                                                            \
    "tetrix7, tetrix8, dellacherie, bcts, dt10, dt20, omino1, best (the default)"

/* From --rules, --kicks, --randomizer and --deal. With no `default_rules`, --rules must be given.
 * They last until the program ends, and a second call replaces them. */
const struct om_rules *cli_read_rules(const struct cli_call *call, const char *default_rules);

/* The same for CLI_KICK_RULES_OPTIONS: guideline by default, and rules without kicks are refused.
 */
const struct om_rules *cli_read_kick_rules(const struct cli_call *call);

/* Those rules with --size, --preview and --garbage. */
struct om_setup cli_read_setup(const struct cli_call *call, const char *default_rules);

/* Release it with free(). */
struct om_scorer *cli_new_scorer(const struct om_setup *setup);

struct om_agent cli_read_agent(const char *name, const struct om_setup *setup);

/* From --queue-file; NULL if it is not given. Release it with free(). */
uint8_t *cli_read_queue_file(const struct cli_call *call, size_t *count);

/* `given` is a drawing, a fumen or a file, which messages call `name`. Release with om_text_free().
 */
struct om_text cli_read_board_text(const char *name, const char *given);

/* From --board, or empty. Without --size, the setup takes the board's width. */
struct om_drawn_board cli_read_board(const struct cli_call *call, struct om_setup *setup);

/* Echoes "board", as it was given, and "page". */
void cli_json_board(const struct cli_call *call, const char *board, struct om_json *json);

/* The path that an option gives for an output, or NULL. It must be writable, and if it is "-",
 * nothing else may have stdout. Then it sets `*takes_stdout`. */
const char *cli_read_output(const struct cli_call *call, const char *option, bool *takes_stdout);

#endif
