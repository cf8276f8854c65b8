/* The position that `play` and `suggest` start from. */
#ifndef CLI_GAMES_SITUATION_H
#define CLI_GAMES_SITUATION_H

#include "games/options.h"

#include "format/game/situation.h"

/* clang-format off */
#define CLI_HOLD_OPTION {"hold", "P", "the piece on hold, under rules that have one"}
/* clang-format on */

/* From --board, --page, --hold and --queue, or else the fumen's quiz. Without --size, the setup
 * takes the board's width. Ends the program if the input is bad. Release it with
 * om_situation_free(). */
struct om_given_situation cli_read_situation(const struct cli_call *call, struct om_setup *setup);

/* Echoes "queue", "board", "page" and "hold". */
void cli_json_situation(const struct cli_call *call, const struct om_given_situation *situation,
                        struct om_json *json);

#endif
