/* One call of `pc`: commands/pc.c reads and answers it, and pc_hints.c remarks on it. */
#ifndef CLI_GAMES_PC_JOB_H
#define CLI_GAMES_PC_JOB_H

#include "command.h"

#include "format/game/game_input.h"
#include "format/report/pc_report.h"

struct pc_job {
    const struct cli_call *call;
    struct om_setup setup;
    struct om_drawn_board drawn;
    const char *pattern; /* from --queue, or from the fumen's comment */
    char commented_pattern[OM_FUMEN_MAX_COMMENT + 1];
    struct om_pc_problem problem;
    om_queue *queues;
    size_t most_listed;
    struct om_pc_report report;
    size_t lower_clears[OM_PC_MAX_LINES]; /* failing queues that can clear as many lines instead */
};

/* On stderr: the other questions that the user may have meant. */
void pc_print_hints(const struct pc_job *job);

#endif
