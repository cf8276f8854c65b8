/* Where batches of games are played. omino links runner.c, which plays them in this process, and
 * omino-mpi links its own. */
#ifndef CLI_RUNNER_H
#define CLI_RUNNER_H

#include "agent/evaluate.h"
#include "tune/study.h"

/* What help and messages tell the user to type. */
extern const char cli_program[];

/* The first thing that main() does. It returns only in the process that runs the command. */
void cli_runner_start(void);

/* As om_play_batch() and om_play_trials(). */
omino_status cli_play_batch(const struct om_batch *batch, struct om_run *run, omino_error *error);
om_trials_fn cli_play_trials;

#endif
