/* What stands behind the public omino_coverage: a survey, and what its question was read from. The
 * command takes the same steps as the public calls, but reads its texts from files too. */
#ifndef OM_FORMAT_GAME_COVERAGE_H
#define OM_FORMAT_GAME_COVERAGE_H

#include "clear/survey.h"
#include "format/game/game_input.h"
#include "omino/clear.h"

struct omino_coverage {
    omino_coverage_summary summary;
    struct om_survey survey;
    struct om_rules rules;
    struct om_setup setup;
    int hold, saved; /* or OM_NO_PIECE. Every queue starts with the first */
    bool has_own_kicks;
    size_t most_failed;

    bool is_of_setups;
    struct om_pool boards; /* of the set-ups */

    /* Of perfect clears. */
    struct om_drawn_board drawn;
    char commented_pattern[OM_FUMEN_MAX_COMMENT + 1]; /* empty if the options give one */
};

/* These read a question into a new `*out`. Release that with omino_coverage_free(), also after a
 * failure. The texts stand for the options' `queue`; without one, the board's comment does. */
omino_status om_ask_clears(const struct om_text *board, const struct om_text *queue,
                           const omino_clear_options *options, omino_coverage **out,
                           omino_error *error);
omino_status om_ask_cover(const struct om_text *fumens, size_t text_count,
                          const struct om_text *queue, const omino_cover_options *options,
                          omino_coverage **out, omino_error *error);

omino_status om_answer_coverage(omino_coverage *coverage, const omino_run *run, omino_error *error);

/* After the answer: the other questions about perfect clears that the user may have meant. */
void om_note_other_clears(const omino_coverage *coverage, const omino_clear_options *options);

/* As the pattern gave it, without the piece on hold. */
struct om_letters om_coverage_letters(const omino_coverage *coverage, om_queue queue);

#endif
