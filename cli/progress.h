/* The progress bar, and Ctrl-C during long work. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "omino/base.h"

/* Makes `run` draw the bar, if stderr is a terminal, and end when Ctrl-C has been heard. */
void cli_progress_attach(omino_run *run, bool quiet);

/* Call before the long work. From then on Ctrl-C cancels the run, and a later one kills. */
void cli_catch_interrupt(void);

bool cli_interrupted(void);

/* Call after the long work, before anything is printed. */
void cli_progress_clear(void);

#endif
