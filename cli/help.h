#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "command.h"

#include <stdio.h>

const char *cli_job_title(enum cli_job job);

void cli_print_overview(FILE *file);
void cli_print_command_help(const struct cli_command *command);

/* Is `typed` the start of `name`, or one slip of the fingers away from it? */
bool cli_is_near_miss(const char *typed, const char *name);

#endif
