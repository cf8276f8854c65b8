#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "command.h"

/* Ends the program if an output would replace an input, or another output. */
void cli_keep_files_apart(const struct cli_call *call);

/* Ends the program if an output would replace `input`, a file that no operand or option names. */
void cli_protect_input(const struct cli_call *call, const char *input);

/* Calls cli_watch_output() for each. */
void cli_watch_outputs(const struct cli_call *call);

#endif
