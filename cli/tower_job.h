/* One call of `tower`: tower_input.c reads it, commands/tower.c answers it, and tower_output.c
 * prints the answers. */
#ifndef CLI_TOWER_JOB_H
#define CLI_TOWER_JOB_H

#include "command.h"

#include "tower/replay.h"

/* For one --rocks. */
struct cli_tower_answer {
    struct om_natural rocks, height;
    char *rocks_text, *height_text; /* the latter is NULL until there is an answer */
    struct om_tower_top top;        /* without rows unless it was drawn */
};

struct cli_tower_job {
    struct cli_call *call;
    omino_tower_options options;
    const char *trace, *picture; /* paths, or NULL */
    bool traces_to_stdout;
    int64_t traced_rocks;
    int shown_rows; /* 0 without --show */
    struct cli_tower_answer *answers, *largest;
    int answer_count;

    omino_tower *tower;
    omino_proof proof; /* what the answers rest on */
    double seconds;
    bool is_solved, lost_a_file;
    omino_error error;
};

/* Reads the options and the files, and makes the tower. Bad usage ends the program. */
omino_status cli_read_tower_job(struct cli_tower_job *job);

/* Both print the answers that there are. Unless the job `is_solved`, it has no proof. */
void cli_print_heights(const struct cli_tower_job *job);
void cli_print_heights_json(const struct cli_tower_job *job);

#endif
