/* How far a tuning run has come, and its weights. */
#ifndef OM_FORMAT_REPORT_TUNE_REPORT_H
#define OM_FORMAT_REPORT_TUNE_REPORT_H

#include "format/game/tuning.h"
#include "format/report/game_words.h"

struct om_tune_report {
    const struct om_tuning *tuning;
    size_t resumed_at;
    double seconds;
    enum om_abort abort;
};

struct om_standing {
    char text[96];
};

/* One line on how far it has come. */
struct om_standing om_standing_of(const struct om_tuning *tuning);

void om_json_tune(struct om_json *json, const struct om_tune_report *report);
void om_print_tune(FILE *file, const struct om_tune_report *report);

#endif
