#include "format/report/tile_report.h"

#include "format/text/number.h"

static void print_bound(FILE *file, const omino_summary *summary)
{
    if (!summary->errors)
        return;
    om_print_label(file, "Bound");
    if (summary->optimal)
        fputs("no tiling has fewer errors\n", file);
    else if (summary->lower_bound)
        fprintf(file, "every tiling has %s or more errors\n",
                om_grouped(summary->lower_bound).text);
    else
        fputs("none was found, so a perfect tiling may exist\n", file);
    char reason[sizeof summary->bound_reason + 32];
    snprintf(reason, sizeof reason, "no tiling is perfect: %s", summary->bound_reason);
    if (*summary->bound_reason)
        om_print_line(file, "Reason", reason);
}

static void print_verdict(FILE *file, const struct om_tile_report *report)
{
    om_print_label(file, "Result");
    if (report->answer != OMINO_IMPOSSIBLE) {
        fputs("undecided: no perfect tiling was found, and none was ruled out\n", file);
        return;
    }
    fputs("there is no perfect tiling", file);
    om_end_with_hint(file, report->exact_hint);
    if (*report->summary->bound_reason)
        om_print_line(file, "Reason", report->summary->bound_reason);
}

/* NULL if it ran to its end. */
static const char *ran_until(const struct om_tile_report *report)
{
    switch (report->summary->stopped) {
    case OMINO_STOP_OPTIMAL:
        return NULL;
    case OMINO_STOP_STALLED:
        if (report->method != OMINO_METHOD_BEST)
            return NULL;
        return report->had_limit ? "it had nothing left to try" : "it stalled";
    case OMINO_STOP_TIME:
        return "the time limit";
    case OMINO_STOP_WORK:
        return "the work limit";
    default:
        return report->interrupter;
    }
}

static void print_time(FILE *file, const struct om_tile_report *report)
{
    double seconds = report->summary->seconds;
    bool says_why = report->answer != OMINO_IMPOSSIBLE;
    om_print_label(file, "Time");
    fprintf(file, "%.*f s", seconds < 0.001 ? 5 : 3, seconds);
    if (says_why && ran_until(report))
        fprintf(file, ", until %s", ran_until(report));
    om_end_with_hint(file, says_why ? report->stop_hint : NULL);
}

void om_print_tile(FILE *file, const struct om_tile_report *report, struct om_text_style style)
{
    const omino_summary *summary = report->summary;
    om_print_target(file, summary->width, summary->height, summary->target_cells);
    om_print_pieces(file, report->words, report->usage->pieces);
    if (om_tile_has_result(report->answer)) {
        om_print_counts(file, summary, report->usage, style);
        print_bound(file, summary);
    } else {
        print_verdict(file, report);
    }
    print_time(file, report);
}
