/* What `pc` and `cover` share. */
#ifndef CLI_GAMES_COVERAGE_H
#define CLI_GAMES_COVERAGE_H

#include "games/options.h"

#include "format/report/coverage_words.h"

/* Rows for a command's table of options. */
/* clang-format off */
#define CLI_COVERAGE_OPTIONS \
    {"hold", "P", "the piece on hold at the start"}, \
    {"no-hold", NULL, "play the pieces in the order of the queue"}, \
    {"hard-drop", NULL, "allow no tucks and no spins"}, \
    CLI_KICK_RULES_OPTIONS, \
    {"failed", "N", "how many failing queues to name (default 100; in JSON, all)"}, \
    {"fumen", NULL, "give each that is drawn as a fumen too, with a page for each piece"}, \
    {"output", "FILE", "a .csv table of which queue can build which; - is stdout", 'o'}
/* clang-format on */

struct cli_coverage {
    const struct cli_call *call;
    const char *table_path; /* or NULL */
    bool table_takes_stdout;
    struct om_text queue; /* it has no lines without --queue */
    omino_coverage *result;
};

/* Reads -o and --queue. */
struct cli_coverage cli_start_coverage(const struct cli_call *call);

/* From --failed. */
uint32_t cli_most_failed(const struct cli_call *call);

/* Answers the question in `result`, or ends the program. */
void cli_answer_coverage(struct cli_coverage *job);

struct om_coverage_style cli_coverage_style(const struct cli_call *call);

/* Saves the table, and gives the exit status. */
int cli_save_coverage(const struct cli_coverage *job);

#endif
