/* The steps of a suggestion, which the command and omino_suggest() share. */
#ifndef OM_FORMAT_RESEARCH_SUGGEST_H
#define OM_FORMAT_RESEARCH_SUGGEST_H

#include "format/report/suggest_report.h"
#include "omino/research.h"

/* For a report of which only `advice.agent` and `advice.scorer` are set. It borrows the situation's
 * queue and the options' name. */
omino_status om_ask_suggestion(struct om_suggest_report *report, struct om_situation situation,
                               const omino_suggest_options *options, omino_error *error);

/* Gives OMINO_IMPOSSIBLE if the game is over. */
omino_status om_answer_suggestion(struct om_suggest_report *report, const omino_run *run,
                                  const omino_notes *notes, omino_error *error);

/* Releases what those two gave the report, after a failure too. */
void om_suggestion_free(struct om_suggest_report *report);

#endif
