/* An agent's move, and the others that it weighed. */
#ifndef OM_FORMAT_REPORT_SUGGEST_REPORT_H
#define OM_FORMAT_REPORT_SUGGEST_REPORT_H

#include "format/report/game_words.h"

struct om_suggest_report {
    const char *agent_name;
    struct om_agent agent;
    const struct om_scorer *scorer;
    struct om_game game;
    struct om_plan plan;
    struct om_candidate candidates[OM_MAX_PLACEMENTS];
    int candidate_count; /* as the agent weighed them, repeats included */
    int listed;          /* at the front of `candidates`, without repeats */
    double utility, seconds;
};

void om_json_suggest(struct om_json *json, const struct om_suggest_report *report);

/* For a game that is not over. */
void om_print_suggest(FILE *file, const struct om_suggest_report *report,
                      struct om_text_style style);

#endif
