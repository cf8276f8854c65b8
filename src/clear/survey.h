/* One question about a set of queues, from start to end: which of them can make a perfect clear and
 * how, or which can build some given set-ups. */
#ifndef OM_CLEAR_SURVEY_H
#define OM_CLEAR_SURVEY_H

#include "clear/minimal/minimal.h"
#include "clear/pc.h"

enum { OM_SEES_ALL = -1 };
#define OM_LIST_ALL SIZE_MAX

/* Start from {0}, and fill in the question. */
struct om_survey {
    struct om_pc_problem problem; /* for set-ups, only its controls */
    struct om_queues queues;
    struct om_pc_layouts layouts; /* the set-ups; or the solutions, once they are found */

    /* Only for perfect clears. */
    int previews; /* or OM_SEES_ALL */
    size_t most_listed;
    bool wants_minimal, wants_table;

    /* The answer. */
    bool *solves;              /* for each queue: can it clear, or build some set-up? */
    size_t solved, solved_all; /* the queues that can; and those that can build every set-up */
    size_t decided;            /* the queues, if not all, that the search for clears came to */
    size_t listed;             /* so many of the layouts, from the first */
    bool has_covers;           /* and the table, if one is wanted */
    bool has_all;              /* the layouts are all the solutions, those that cover most first */
    bool has_minimal;
    struct om_minimal minimal;
    size_t lower_clears[OM_PC_MAX_LINES]; /* failing queues that can clear as many lines instead */
    double seconds;
    enum om_abort abort; /* after the rate was known */
};

/* Both fail if the run ends before the rate is known. */
omino_status om_survey_clears(struct om_survey *survey, struct om_run *run, omino_error *error);
omino_status om_survey_setups(struct om_survey *survey, struct om_run *run, omino_error *error);

void om_survey_free(struct om_survey *survey);

#endif
