/* What `omino pc` has found, and the ways to report it. */
#ifndef CLI_GAMES_PC_REPORT_H
#define CLI_GAMES_PC_REPORT_H

#include "command.h"

#include "game/pc.h"

struct pc_job {
    const struct cli_call *call;
    struct om_setup setup;
    struct om_pc_problem problem;
    struct om_pc_batch batch;
    om_queue *queues;
    int hold;
    size_t solved, most_failed;
    struct om_pc_solution *solutions;
    size_t most_listed, listed;
    double seconds;
};

void pc_print_text(const struct pc_job *job);
void pc_print_json(const struct pc_job *job);

#endif
