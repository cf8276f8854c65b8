/* What the reports of several commands for games say alike. */
#ifndef CLI_GAMES_WORDS_H
#define CLI_GAMES_WORDS_H

#include "command.h"

#include "agent/agent.h"
#include "base/run.h"
#include "format/text/json_writer.h"

/* The ending of a noun after that count. */
static inline const char *cli_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* Says in words how far an agent of that depth searches. */
const char *cli_lookahead_name(int depth);

void cli_json_setup(const struct om_setup *setup, struct om_json *json);

/* The fields "lookahead" and "search", and "nodes" for the versus agent. */
void cli_json_search(const struct om_agent *agent, struct om_json *json);

/* The field "stopped". */
void cli_json_stopped(enum om_abort abort, struct om_json *json);

/* The fields "board", as it was given, and "page". */
void cli_json_board(const struct cli_call *call, const char *board, struct om_json *json);

#endif
