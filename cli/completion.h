#ifndef CLI_COMPLETION_H
#define CLI_COMPLETION_H

/* Prints a completion script for bash on stdout. */
void cli_print_completion(void);

#endif
