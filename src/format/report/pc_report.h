/* The share of queues that have a perfect clear, those that fail, and some solutions. */
#ifndef OM_FORMAT_REPORT_PC_REPORT_H
#define OM_FORMAT_REPORT_PC_REPORT_H

#include "clear/pc.h"
#include "format/report/layout.h"

struct om_pc_report {
    struct om_pc_batch batch; /* decided */
    int hold;                 /* with which each queue starts, or OM_NO_PIECE */
    size_t solved;
    size_t most_failed; /* how many failing queues to name */
    struct om_pc_solution *solutions;
    size_t listed;
    double seconds;
    bool has_fumens;         /* does each solution come with one? The field must be 10 wide */
    const char *failed_hint; /* how to see more of the failing queues */
};

/* As the pattern gave it, without the piece on hold. */
struct om_letters om_pc_letters(const struct om_pc_report *report, om_queue queue);

/* Both stop where a fumen cannot be made. */
omino_status om_json_pc(struct om_json *json, const struct om_pc_report *report,
                        omino_error *error);
omino_status om_print_pc(FILE *file, const struct om_pc_report *report, struct om_text_style style,
                         omino_error *error);

#endif
