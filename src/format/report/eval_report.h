/* The games that agents have played on the same pieces, summed up and compared. */
#ifndef OM_FORMAT_REPORT_EVAL_REPORT_H
#define OM_FORMAT_REPORT_EVAL_REPORT_H

#include "agent/evaluate.h"
#include "format/report/game_words.h"
#include "format/text/output.h"

struct om_eval_report {
    struct om_batch batch;
    const char *const *names; /* of its agents */
    double seconds;
    enum om_abort abort;
};

void om_json_eval(struct om_json *json, const struct om_eval_report *report);
void om_print_eval(FILE *file, const struct om_eval_report *report, struct om_text_style style);

/* Takes a report, and writes each game as a line of CSV. */
om_writer_fn om_write_games;

#endif
