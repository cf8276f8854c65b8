/* Ctrl-C, SIGTERM and SIGHUP. Each asks long work to stop and save, and the program then ends by
 * that signal. One that was ignored at the start stays ignored. */
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include <stdbool.h>

/* Call once. Until cli_catch_interrupt(), a signal ends the program at once. */
void cli_watch_signals(void);

/* Treats one more signal like those three. */
void cli_watch_signal(int number);

/* A signal that ends the program in the middle of writing `path` then leaves no temporary file.
 * `others` is as for om_draft_path(). */
void cli_watch_output(const char *path, int others);

/* Call before the long work. From then on a signal cancels the run, and a later one kills. */
void cli_catch_interrupt(void);

bool cli_interrupted(void);

/* For messages: "Ctrl-C", or the name of the other signal that was caught. */
const char *cli_interrupt_name(void);

/* The status that a shell gives for the caught signal, or `otherwise` if there is none. */
int cli_interrupt_status(int otherwise);

/* Ends the program by the caught signal, if there is one. A shell stops its loop or script only for
 * that, and not for an exit status. */
void cli_end_if_interrupted(void);

#endif
