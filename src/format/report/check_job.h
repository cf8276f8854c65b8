/* The check of a saved tiling, from its text to the verdict. */
#ifndef OM_FORMAT_REPORT_CHECK_JOB_H
#define OM_FORMAT_REPORT_CHECK_JOB_H

#include "format/report/check_report.h"
#include "format/tiling/claim.h"

/* Start from {0}, take the three steps in turn, and release it after a failure too. */
struct om_check_job {
    struct om_claim claim;
    omino_check_options options;
    struct om_check_report verdict;
    omino_pieces *tetrominoes; /* if those are the pieces by default */
    omino_tiling *tiling;      /* if it is valid, and is a saved mosaic or was to be kept */
};

/* JSON is read here, since a saved mosaic says how to read the target. Other forms need that. */
omino_status om_start_check(struct om_check_job *job, const struct om_text *text,
                            omino_error *error);

/* Without pieces in the options, a saved mosaic has its own. */
omino_status om_state_check(struct om_check_job *job, const struct om_text *text,
                            const omino_grid *target, omino_check_options options,
                            omino_error *error);

/* OMINO_IMPOSSIBLE if it is invalid. The verdict then borrows its fault from `error`. */
omino_status om_judge_claim(struct om_check_job *job, bool keeps_tiling, omino_error *error);
void om_check_job_release(struct om_check_job *job);

#endif
