/* The progress bar. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "interrupt.h"

#include "omino/base.h"

/* Makes `run` draw the bar, if stderr is a terminal, and end when Ctrl-C has been heard. */
void cli_progress_attach(omino_run *run, bool quiet);

/* Call after the long work, before anything is printed. */
void cli_progress_clear(void);

#endif
