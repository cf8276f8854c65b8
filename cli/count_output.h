/* How `count` shows what it found. */
#ifndef CLI_COUNT_OUTPUT_H
#define CLI_COUNT_OUTPUT_H

#include "command.h"

#include "format/report/count_report.h"
#include "format/tiling/tiling_list.h"

struct cli_counted {
    struct om_count_report report;
    bool saves_to_stdout;
    bool is_list_full, lost_a_file;
    struct om_tiling_list row; /* the tilings that wait to be drawn side by side */
    size_t per_row;
    struct om_json json; /* its file is NULL until something is printed */
};

/* On stdout: within the JSON report, or drawn, as many side by side as fit. */
void cli_show_tiling(struct cli_call *call, struct cli_counted *result, const omino_tiling *tiling);

/* Draws the tilings that wait for their row to fill. */
void cli_draw_row(struct cli_counted *result);

/* `failure` is the reason to give if the count is not done. */
void cli_print_counted_json(const struct cli_call *call, struct cli_counted *result,
                            const char *failure);

#endif
