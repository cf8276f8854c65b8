/* `gen --puzzle`. */
#ifndef CLI_GEN_PUZZLE_H
#define CLI_GEN_PUZZLE_H

#include "command.h"

/* Gives the exit status. */
int cli_gen_puzzle(struct cli_call *call);

#endif
