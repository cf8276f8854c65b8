#include "runner.h"

const char cli_program[] = "omino";

void cli_runner_start(void)
{
}

omino_status cli_play_batch(const struct om_batch *batch, struct om_run *run, omino_error *error)
{
    return om_play_batch(batch, run, error);
}

omino_status cli_play_trials(const void *study, const struct om_trials *trials, struct om_run *run,
                             omino_error *error)
{
    return om_play_trials(study, trials, run, error);
}
