/* One call of `tower`: tower_input.c reads it, and commands/tower.c answers it. */
#ifndef CLI_TOWER_JOB_H
#define CLI_TOWER_JOB_H

#include "command.h"

#include "format/report/tower_report.h"

struct cli_tower_job {
    struct cli_call *call;
    omino_tower_options options;
    const char *trace, *picture; /* paths, or NULL */
    bool traces_to_stdout;
    int64_t traced_rocks;
    int shown_rows; /* 0 without --show */
    struct om_tower_answer *answers, *largest;
    int answer_count;

    omino_tower *tower;
    omino_proof proof; /* what the answers rest on */
    double seconds;
    bool is_solved, lost_a_file;
    omino_error error;
};

/* Reads the options and the files, and makes the tower. Bad usage ends the program. */
omino_status cli_read_tower_job(struct cli_tower_job *job);

#endif
