/* What `omino pc` has found, and the ways to report it. */
#ifndef CLI_GAMES_PC_REPORT_H
#define CLI_GAMES_PC_REPORT_H

#include "command.h"

#include "clear/pc.h"
#include "format/game/game_input.h"

struct pc_job {
    const struct cli_call *call;
    struct om_setup setup;
    struct om_drawn_board drawn;
    const char *pattern; /* from --queue, or from the fumen's comment */
    char commented_pattern[OM_FUMEN_MAX_COMMENT + 1];
    struct om_pc_problem problem;
    struct om_pc_batch batch;
    om_queue *queues;
    int hold;
    size_t solved, most_failed;
    struct om_pc_solution *solutions;
    size_t most_listed, listed;
    size_t lower_clears[OM_PC_MAX_LINES]; /* failing queues that can clear as many lines instead */
    double seconds;
};

void pc_print_text(const struct pc_job *job);
void pc_print_json(const struct pc_job *job);

/* On stderr: the other questions that the user may have meant. */
void pc_print_hints(const struct pc_job *job);

#endif
