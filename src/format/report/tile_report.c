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

static void print_price(FILE *file, const omino_summary *summary, bool is_mixed)
{
    om_print_label(file, "Price");
    fputs(om_price_text(summary->price).text, file);
    const char *rivals = summary->errors ? "tiling with so few errors" : "perfect tiling";
    if (is_mixed)
        fputc('\n', file);
    else if (summary->price == summary->price_bound)
        fprintf(file, ", and no %s is cheaper\n", rivals);
    else
        fprintf(file, "; no %s costs less than %s\n", rivals,
                om_price_text(summary->price_bound).text);
}

static void print_time(FILE *file, const struct om_tile_report *report)
{
    const char *until = om_ran_until(report->summary->stopped, report->interrupter);
    if (report->summary->stopped == OMINO_STOP_STALLED &&
        (report->had_limit || report->method != OMINO_METHOD_BEST))
        until = report->method == OMINO_METHOD_BEST ? "it had nothing left to try" : NULL;
    bool says_why = report->answer != OMINO_IMPOSSIBLE;
    om_print_time(file, report->summary->seconds, says_why ? until : NULL,
                  says_why ? report->stop_hint : NULL);
}

void om_print_tile(FILE *file, const struct om_tile_report *report, struct om_text_style style)
{
    const omino_summary *summary = report->summary;
    om_print_target(file, report->target);
    om_print_pieces(file, report->words, report->usage->pieces);
    if (om_tile_has_result(report->answer)) {
        om_print_counts(file, summary, report->usage, style);
        print_bound(file, summary);
        if (om_shows_prices(report->usage->pieces))
            print_price(file, summary, report->is_mixed);
    } else {
        print_verdict(file, report);
    }
    print_time(file, report);
}
