/* What `omino eval` has played, and the ways to report it. */
#ifndef CLI_GAMES_EVAL_REPORT_H
#define CLI_GAMES_EVAL_REPORT_H

#include "command.h"

#include "agent/evaluate.h"
#include "format/text/output.h"

enum { EVAL_MOST_AGENTS = 64 };

struct eval_job {
    const struct cli_call *call;
    const char *names[EVAL_MOST_AGENTS], *output;
    struct om_agent agents[EVAL_MOST_AGENTS];
    bool takes_stdout; /* for the output, so there is no report */
    struct om_batch batch;
    double seconds;
    enum om_abort abort;
};

void eval_print_text(const struct eval_job *job);
void eval_print_json(const struct eval_job *job);

/* Writes a job's games as CSV. */
om_writer_fn eval_write_games;

#endif
