#ifndef CLI_MANUAL_H
#define CLI_MANUAL_H

/* Prints omino(1) on stdout, as roff. */
void cli_print_manual(void);

#endif
