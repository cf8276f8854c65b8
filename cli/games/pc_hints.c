#include "games/pc_job.h"
#include "report.h"

#include "format/game/finder_options.h"
#include "format/text/number.h"

static void hint_at_comment(const struct pc_job *job)
{
    const struct cli_call *call = job->call;
    struct om_finder_options finder = om_finder_options_in(job->drawn.comment);
    const char *start = "solution-finder would take the fumen's comment for";
    if (job->pattern == job->commented_pattern)
        cli_remark(call, "the queue is from the fumen's comment: %s",
                   om_printable(job->pattern).text);
    if (finder.lines && finder.lines != job->problem.field.lines && !cli_flag(call, "lines"))
        cli_remark(call, "%s %d line%s, not %d; for that, give --lines %d", start, finder.lines,
                   om_plural(finder.lines), job->problem.field.lines, finder.lines);
    if (finder.avoids_hold && job->problem.holds)
        cli_remark(call, "%s no hold; for that, give --no-hold", start);
    bool is_hard = om_span_is(finder.drop, "hard") || om_span_is(finder.drop, "harddrop");
    if (is_hard && !job->problem.hard_drop)
        cli_remark(call, "%s hard drops; for that, give --hard-drop", start);
    if (finder.kicks.length || (finder.drop.length && !is_hard))
        cli_remark(call, "%s other kicks or drops; this rate is for SRS without half turns", start);
}

void pc_print_hints(const struct pc_job *job)
{
    hint_at_comment(job);
    for (int lines = 1; lines < job->problem.field.lines; lines++) {
        size_t count = job->lower_clears[lines];
        if (count)
            cli_remark(job->call, "%s%s can clear the board in %d line%s; see --lines %d",
                       job->report.batch.count == 1 ? om_pc_letters(&job->report, *job->queues).text
                                                    : om_grouped(count).text,
                       job->report.batch.count == 1 ? "" : " of the failing queues", lines,
                       om_plural(lines), lines);
    }
}
