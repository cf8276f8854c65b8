/* What the commands for games share. Each function ends the program if its input is bad. */
#ifndef CLI_GAMES_H
#define CLI_GAMES_H

#include "command.h"

#include "agent/agent.h"
#include "format/json_writer.h"

/* Rows for a command's table of options. */
/* clang-format off */
#define CLI_GAME_OPTIONS \
    {"size", "WxH", "the board, from 4x4 to 16x60 (default 10x20)"}, \
    {"preview", "K", "how many next pieces are shown (default: tetrix 1, simple 0)"}
/* clang-format on */

#define CLI_AGENT_NAMES "tetrix7, tetrix8, dellacherie, bcts, dt10, dt20, best (the default)"

/* From --rules, --size and --preview. With no `default_rules`, --rules must be given. */
struct om_setup cli_read_setup(const struct cli_call *call, const char *default_rules);

/* Release it with free(). */
struct om_scorer *cli_new_scorer(const struct om_setup *setup);

struct om_agent cli_read_agent(const char *name, const struct om_setup *setup);

/* From the option "queue" or "queue-file"; NULL if it is not given. Release it with free(). */
uint8_t *cli_read_queue(const struct cli_call *call, const char *option, size_t *count);

/* From --board, or empty. Without --size, the setup takes the board's width. */
struct om_board cli_read_board(const struct cli_call *call, struct om_setup *setup);

void cli_json_setup(const struct om_setup *setup, struct om_json *json);

#endif
