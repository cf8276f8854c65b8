/* The options that the commands for games share. Each function ends the program if its input is
 * bad. */
#ifndef CLI_GAMES_OPTIONS_H
#define CLI_GAMES_OPTIONS_H

#include "command.h"

#include "format/game/game_input.h"
#include "format/text/json_writer.h"

/* Rows for a command's table of options. */
/* clang-format off */
#define CLI_GAME_OPTIONS \
    {"size", "WxH", "the board, from 4x4 to 16x60 (default 10x20; guideline 10x40)"}, \
    {"preview", "K", "how many next pieces are shown (default: guideline 5, tetrix 1, simple 0)"}
#define CLI_GARBAGE_OPTION \
    {"garbage", "RATE", "guideline: the mean rows a piece that arrive at random, 0 (the default) to 2"}
#define CLI_PAGE_OPTION {"page", "N", "the page of a fumen that holds the board (default 1)"}
#define CLI_BOARD_OPTIONS \
    {"board", "BOARD", "a file, a fumen, or rows such as '#........./####...###' (default: empty)"}, \
    CLI_PAGE_OPTION
/* clang-format on */

#define CLI_RULES_NAMES "guideline, tetrix or simple"
#define CLI_AGENT_NAMES                                                                            \
    "tetrix7, tetrix8, dellacherie, bcts, dt10, dt20, omino1, best (the default)"

/* From --rules, --size, --preview and --garbage. With no `default_rules`, --rules must be given. */
struct om_setup cli_read_setup(const struct cli_call *call, const char *default_rules);

/* Release it with free(). */
struct om_scorer *cli_new_scorer(const struct om_setup *setup);

struct om_agent cli_read_agent(const char *name, const struct om_setup *setup);

/* From the option "queue" or "queue-file"; NULL if it is not given. Release it with free(). */
uint8_t *cli_read_queue(const struct cli_call *call, const char *option, size_t *count);

/* From --hold, or OM_NO_PIECE. */
int cli_read_hold(const struct cli_call *call, const struct om_rules *rules);

/* `given` is a drawing, a fumen or a file, which messages call `name`. Release with om_text_free().
 */
struct om_text cli_read_board_text(const char *name, const char *given);

/* The same, read as om_read_drawn_board() does, with --page. */
void cli_read_drawn_board(const struct cli_call *call, const char *name, const char *given,
                          struct om_drawn_board *drawn);

/* From --board, or empty. Without --size, the setup takes the board's width. */
struct om_drawn_board cli_read_board(const struct cli_call *call, struct om_setup *setup);

/* Echoes "board", as it was given, and "page". */
void cli_json_board(const struct cli_call *call, const char *board, struct om_json *json);

/* The path that an option gives for an output, or NULL. It must be writable, and if it is "-",
 * nothing else may have stdout. Then it sets `*takes_stdout`. */
const char *cli_read_output(const struct cli_call *call, const char *option, bool *takes_stdout);

#endif
