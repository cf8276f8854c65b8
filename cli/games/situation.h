/* The position that `play` and `suggest` start from. */
#ifndef CLI_GAMES_SITUATION_H
#define CLI_GAMES_SITUATION_H

#include "games/options.h"

#include "agent/history.h"

/* clang-format off */
#define CLI_HOLD_OPTION {"hold", "P", "the piece on hold, under rules that have one"}
/* clang-format on */

struct cli_situation {
    struct om_situation position; /* its queue is NULL if none was given */
    char *letters;                /* the queue as it was given, or NULL */
};

/* From --board, --page, --hold and --queue, or else the fumen's quiz. Without --size, the setup
 * takes the board's width. Ends the program if the input is bad. */
struct cli_situation cli_read_situation(const struct cli_call *call, struct om_setup *setup);

void cli_situation_free(struct cli_situation *situation);

/* Echoes "queue", "board", "page" and "hold". */
void cli_json_situation(const struct cli_call *call, const struct cli_situation *situation,
                        struct om_json *json);

/* Ends the program, and names the option, unless a fumen can hold the game. */
void cli_require_fumen_size(const char *option, const struct om_game *game);

#endif
