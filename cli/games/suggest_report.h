/* What the agent of `omino suggest` has weighed, and the ways to report it. */
#ifndef CLI_GAMES_SUGGEST_REPORT_H
#define CLI_GAMES_SUGGEST_REPORT_H

#include "command.h"

#include "agent/agent.h"

struct suggest_job {
    const char *agent_name;
    const char *queue; /* from --queue, or the quiz of the board's fumen */
    struct om_agent agent;
    const struct om_scorer *scorer;
    struct om_game game;
    struct om_plan plan;
    struct om_candidate candidates[OM_MAX_PLACEMENTS];
    int candidate_count; /* as the agent weighed them, repeats included */
    int listed;          /* at the front of `candidates`, without repeats */
    double utility, seconds;
};

void suggest_print_text(const struct suggest_job *job);
void suggest_print_json(const struct cli_call *call, const struct suggest_job *job);

#endif
