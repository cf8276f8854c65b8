/* How `count` shows what it found. */
#ifndef CLI_COUNT_OUTPUT_H
#define CLI_COUNT_OUTPUT_H

#include "command.h"

#include "exact/count.h"
#include "format/tiling/tiling_list.h"

struct cli_counted {
    struct om_tiling_list list; /* it names the target and the pieces, even when it is empty */
    bool shows_list;            /* one was asked for, and goes to no file */
    struct om_count count;
    char *all_text, *unique_text; /* NULL unless the count is done */
    double seconds;
};

/* Draws on stdout, as many side by side as fit. */
void cli_draw_tilings(const struct om_tiling_list *list);

/* The summary of a count that is done. */
void cli_print_counted(const struct cli_call *call, const struct cli_counted *result);

/* `failure` is the reason to give if the count is not done. */
void cli_print_counted_json(const struct cli_call *call, const struct cli_counted *result,
                            const char *failure);

#endif
