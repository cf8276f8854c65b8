#include "format/report/check_report.h"

#include "format/tiling/tiling_file.h"

void om_json_check(struct om_json *json, const struct om_check_report *report)
{
    om_json_bool(json, "valid", !report->fault);
    om_json_string(json, "reason", report->fault);
    om_json_counts(json, &report->summary, &report->usage);
    om_json_price(json, "price", report->summary.price);
    om_json_seconds(json, report->summary.seconds);
}

void om_print_check(FILE *file, const struct om_check_report *report, struct om_text_style style)
{
    const omino_summary *summary = &report->summary;
    om_print_target(file, report->target);
    om_print_pieces(file, report->words, report->pieces);
    if (!report->fault && report->is_packing)
        om_print_placed(file, &report->usage, style);
    else if (!report->fault)
        om_print_counts(file, summary, &report->usage, style);
    if (!report->fault && om_shows_prices(report->usage.pieces))
        om_print_line(file, "Price", om_price_text(summary->price).text);
    om_print_label(file, "Checked");
    if (report->fault)
        fprintf(file, "invalid: %s\n", report->fault);
    else
        fputs("valid\n", file);
}
