/* A count, and the tilings that were listed before it. */
#ifndef OM_FORMAT_REPORT_COUNT_REPORT_H
#define OM_FORMAT_REPORT_COUNT_REPORT_H

#include "format/report/tiling_lines.h"
#include "plan/count.h"

struct om_count_report {
    omino_grid *target;
    omino_pieces *pieces;
    struct om_piece_words words;
    bool counts_packings;
    bool shows_list; /* does the JSON hold the tilings? */
    uint64_t listed;
    struct om_count count;
    char *all_text, *unique_text; /* in decimal; NULL unless the count is done */
    double seconds;
};

/* The JSON comes in parts, so that the tilings need not be kept. A tiling gives false, and writes
 * nothing, when memory runs out. `failure` is the reason to give if the count is not done. */
void om_json_count_start(struct om_json *json, const struct om_count_report *report);
bool om_json_listed_tiling(struct om_json *json, const char *key, const omino_tiling *tiling);
void om_json_count_finish(struct om_json *json, const struct om_count_report *report,
                          const char *failure);

/* For a count that is done. */
void om_print_count(FILE *file, const struct om_count_report *report);

#endif
