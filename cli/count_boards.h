/* `count` with ranges of labels to leave. */
#ifndef CLI_COUNT_BOARDS_H
#define CLI_COUNT_BOARDS_H

#include "command.h"

#include "plan/count.h"

/* It reads the target, the pieces and the start itself, and gives the exit status. */
int cli_count_boards(struct cli_call *call, omino_count_options options,
                     enum om_count_method method);

#endif
