#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "command.h"

/* Ends the program if an output would replace an input, or another output. */
void cli_keep_files_apart(const struct cli_call *call);

#endif
