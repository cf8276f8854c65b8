/* What the reports on perfect clears and on covers say alike. */
#ifndef OM_FORMAT_REPORT_COVERAGE_WORDS_H
#define OM_FORMAT_REPORT_COVERAGE_WORDS_H

#include "format/game/coverage.h"
#include "format/report/layout.h"

/* How the text looks. */
struct om_coverage_style {
    struct om_text_style text;
    bool has_fumens;         /* does each layout come with one? The board must be 10 wide */
    const char *failed_hint; /* how to see more of the failing queues */
};

static inline bool om_fits_a_fumen(const omino_coverage *coverage)
{
    return coverage->setup.width == OM_FUMEN_WIDTH;
}

/* The fields "rules", "no_hold", "hard_drop", "solved", "total" and "failed". */
void om_json_rate(struct om_json *json, const omino_coverage *coverage);

struct om_percent {
    char text[12];
};

/* Of all the queues, such as "61.19 %". Use it in place. */
struct om_percent om_percent_of(const omino_coverage *coverage, size_t queues);

/* Starts a sentence: "61.19 %: 514 of 840 queues can", or of a single queue, "TIJL cannot". */
void om_print_share(FILE *file, const omino_coverage *coverage, size_t queues);

/* Ends it: " (hold, soft drop)." */
void om_print_controls(FILE *file, const omino_coverage *coverage);

void om_print_failed(FILE *file, const omino_coverage *coverage, const char *hint);

#endif
