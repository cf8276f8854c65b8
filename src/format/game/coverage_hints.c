#include "format/game/coverage.h"
#include "format/game/finder_options.h"
#include "format/text/number.h"

#define WOULD_TAKE "solution-finder would take the fumen's comment for "

static void note_comment(const omino_coverage *coverage, const omino_clear_options *options)
{
    const omino_notes *notes = options->notes;
    const struct om_pc_problem *problem = &coverage->survey.problem;
    struct om_finder_options finder = om_finder_options_in(coverage->drawn.comment);
    if (*coverage->commented_pattern)
        om_note(notes, "the queue is from the fumen's comment: %.255s",
                coverage->commented_pattern);
    if (finder.lines && finder.lines != problem->field.lines && !options->lines)
        om_note(notes, WOULD_TAKE "%d line%s, not %d; for that, give `lines` %d", finder.lines,
                om_plural(finder.lines), problem->field.lines, finder.lines);
    if (finder.avoids_hold && problem->controls.holds)
        om_note(notes, WOULD_TAKE "no hold; for that, give `no-hold|no_hold`");
    bool is_hard = om_span_is(finder.drop, "hard") || om_span_is(finder.drop, "harddrop");
    if (is_hard && !problem->controls.hard_drop)
        om_note(notes, WOULD_TAKE "hard drops; for that, give `hard-drop|hard_drop`");
    if ((finder.kicks.length || (finder.drop.length && !is_hard)) && !options->rules &&
        !options->kicks)
        om_note(notes, WOULD_TAKE "other kicks or drops; this rate is for SRS without half turns, "
                                  "so see `rules` and `kicks`");
}

void om_note_other_clears(const omino_coverage *coverage, const omino_clear_options *options)
{
    const struct om_survey *survey = &coverage->survey;
    bool is_alone = survey->queues.count == 1;
    note_comment(coverage, options);
    for (int lines = 1; lines < survey->problem.field.lines; lines++) {
        size_t count = survey->lower_clears[lines];
        if (count)
            om_note(options->notes, "%s%s can clear the board in %d line%s; see `lines` %d",
                    is_alone ? om_coverage_letters(coverage, *survey->queues.items).text
                             : om_grouped(count).text,
                    is_alone ? "" : " of the failing queues", lines, om_plural(lines), lines);
    }
}
