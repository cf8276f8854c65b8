/* What was planted. */
#ifndef OM_FORMAT_REPORT_GEN_REPORT_H
#define OM_FORMAT_REPORT_GEN_REPORT_H

#include "format/report/layout.h"
#include "format/tiling/usage.h"

struct om_gen_report {
    const omino_tiling *solution;
    const struct om_usage *usage;
    bool fell_short;
    bool shows_rows; /* of the target */
};

/* The share of the grid that the target takes. */
double om_density_of(const omino_summary *summary);

void om_json_gen(struct om_json *json, const struct om_gen_report *report);
void om_print_gen(FILE *file, const omino_summary *summary);

struct om_puzzle_report {
    omino_tiling *start, *solution;
};

/* False when memory runs out. */
bool om_json_puzzle(struct om_json *json, const struct om_puzzle_report *report);
void om_print_puzzle(FILE *file, const struct om_puzzle_report *report);

#endif
