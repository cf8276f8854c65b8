#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "command.h"

/* Fails if an output would replace an input, or another output. */
omino_status cli_check_files_apart(const struct cli_call *call, omino_error *error);

/* Ends the program if an output would replace `input`, a file that no operand or option names. */
void cli_protect_input(const struct cli_call *call, const char *input);

/* Calls cli_watch_output() for each. Any number of them may be open at once. */
void cli_watch_outputs(const struct cli_call *call);

#endif
