/* One solution or set-up: its picture, its covers, and how to play it. */
#ifndef OM_FORMAT_REPORT_SOLUTION_REPORT_H
#define OM_FORMAT_REPORT_SOLUTION_REPORT_H

#include "format/report/coverage_words.h"

/* These fail if a fumen cannot be made. */
omino_status om_json_solution(struct om_json *json, const omino_coverage *coverage,
                              const struct om_pc_layout *layout, omino_error *error);

/* An array of those that are listed. */
omino_status om_json_solutions(struct om_json *json, const char *key,
                               const omino_coverage *coverage, omino_error *error);

struct om_solution_title {
    const char *noun;
    size_t number;
    size_t covered_so_far; /* by it and those before it, in a minimal set; or 0 */
};

omino_status om_print_solution(FILE *file, const omino_coverage *coverage,
                               const struct om_pc_layout *layout, struct om_solution_title title,
                               const struct om_coverage_style *style, omino_error *error);
omino_status om_print_solutions(FILE *file, const char *noun, const omino_coverage *coverage,
                                const struct om_coverage_style *style, omino_error *error);

#endif
