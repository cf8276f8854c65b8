/* A tower's heights, and what they rest on. */
#ifndef OM_FORMAT_REPORT_TOWER_REPORT_H
#define OM_FORMAT_REPORT_TOWER_REPORT_H

#include "format/report/layout.h"
#include "tower/replay.h"

/* For one count of rocks. */
struct om_tower_answer {
    struct om_natural rocks, height;
    char *rocks_text, *height_text; /* the latter is NULL until there is an answer */
    struct om_tower_top top;        /* without rows unless it was drawn */
};

struct om_tower_report {
    int width;
    const struct om_tower_answer *answers;
    int answer_count;
    const omino_proof *proof; /* NULL unless every count was answered */
    double seconds;
};

/* Both give the answers that there are. */
void om_json_tower(struct om_json *json, const struct om_tower_report *report);
void om_print_heights(FILE *file, const struct om_tower_report *report);

struct om_proof_text {
    char text[160];
};

/* One line. Use it in place. */
struct om_proof_text om_describe_proof(const omino_proof *proof);

#endif
