/* The checker's verdict on a tiling. */
#ifndef OM_FORMAT_REPORT_CHECK_REPORT_H
#define OM_FORMAT_REPORT_CHECK_REPORT_H

#include "format/report/tiling_lines.h"

struct om_check_report {
    const omino_grid *target;
    bool is_packing;
    const char *fault; /* the rule that it breaks; NULL if it is valid */
    omino_summary summary;
    struct om_usage usage;
    const omino_pieces *pieces; /* those that it was allowed */
    struct om_piece_words words;
};

void om_json_check(struct om_json *json, const struct om_check_report *report);
void om_print_check(FILE *file, const struct om_check_report *report, struct om_text_style style);

#endif
