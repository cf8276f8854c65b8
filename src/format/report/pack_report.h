/* The answers of `pack`. */
#ifndef OM_FORMAT_REPORT_PACK_REPORT_H
#define OM_FORMAT_REPORT_PACK_REPORT_H

#include "format/report/tiling_lines.h"
#include "omino/pack.h"

enum om_pack_question { OM_DO_ALL_FIT, OM_WHICH_ARE_BEST, OM_HOW_SMALL };

struct om_pack_report {
    enum om_pack_question question;
    const omino_grid *target; /* NULL for the smallest rectangle */
    const omino_pieces *pieces;
    struct om_piece_words words;
    omino_status answer;
    const char *reason;    /* unless the answer is OMINO_OK */
    omino_tiling *packing; /* if it is */
    struct om_usage usage; /* of that */
    omino_stop stopped;
    double seconds;
    const char *interrupter, *stop_hint;
};

/* Packs, into the smallest rectangle if `target` is NULL. Any verdict, also that of a limit, gives
 * OMINO_OK and a report that borrows its reason from `error`. Release it after a failure too. */
omino_status om_answer_pack(const omino_grid *target, const omino_pack_options *options,
                            const omino_run *run, struct om_pack_report *report,
                            omino_error *error);
void om_pack_report_release(struct om_pack_report *report);

void om_json_pack(struct om_json *json, const struct om_pack_report *report);
void om_print_pack(FILE *file, const struct om_pack_report *report, struct om_text_style style);

/* The verdicts on a file of regions come one by one. Start from {0}. */
struct om_verdict_tally {
    uint64_t regions, fitting, undecided;
};

void om_count_verdict(struct om_verdict_tally *tally, const omino_verdict *verdict);

/* An item of the list `regions`, and the fields that follow that. */
void om_json_verdict(struct om_json *json, const omino_verdict *verdict);
void om_json_verdict_tally(struct om_json *json, const struct om_verdict_tally *tally,
                           double seconds);

void om_print_verdict(FILE *file, const omino_verdict *verdict);
void om_print_verdict_tally(FILE *file, const struct om_verdict_tally *tally);

#endif
