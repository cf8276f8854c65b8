/* An agent's move, the line that it plans, and the other moves that it weighed. */
#ifndef OM_FORMAT_REPORT_SUGGEST_REPORT_H
#define OM_FORMAT_REPORT_SUGGEST_REPORT_H

#include "agent/advice.h"
#include "format/report/game_words.h"

struct om_suggest_report {
    const char *agent_name;
    struct om_advice advice; /* with no move and no candidate if the game is over */
    int most_listed;
    bool wants_fumen;
    char *fumen; /* of the line, or NULL */
    double seconds;
};

void om_json_suggest(struct om_json *json, const struct om_suggest_report *report);

/* For a game that is not over. */
void om_print_suggest(FILE *file, const struct om_suggest_report *report,
                      struct om_text_style style);

/* The board with the move, likewise. */
omino_status om_write_move_svg(FILE *file, const struct om_suggest_report *report,
                               omino_error *error);

#endif
