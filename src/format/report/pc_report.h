/* The share of queues that have a perfect clear, those that fail, and the solutions. */
#ifndef OM_FORMAT_REPORT_PC_REPORT_H
#define OM_FORMAT_REPORT_PC_REPORT_H

#include "format/report/coverage_words.h"

/* Both stop where a fumen cannot be made. */
omino_status om_json_pc(struct om_json *json, const omino_coverage *coverage, omino_error *error);
omino_status om_print_pc(FILE *file, const omino_coverage *coverage,
                         const struct om_coverage_style *style, omino_error *error);

#endif
