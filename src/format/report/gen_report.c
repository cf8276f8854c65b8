#include "format/report/gen_report.h"

#include "format/report/count_report.h"
#include "format/text/number.h"
#include "format/tiling/tiling_file.h"

double om_density_of(const omino_summary *summary)
{
    return (double)summary->target_cells / summary->width / summary->height;
}

static void write_rows(struct om_json *json, const omino_grid *target)
{
    om_json_array(json, "rows");
    for (int y = 0; y < target->height; y++) {
        om_json_begin_value(json, NULL);
        fputc('"', json->file);
        for (int x = 0; x < target->width; x++)
            putc_unlocked(om_grid_get(target, x, y) ? '1' : '0', json->file);
        fputc('"', json->file);
    }
    om_json_end(json);
}

void om_json_gen(struct om_json *json, const struct om_gen_report *report)
{
    const omino_summary *summary = &report->solution->summary;
    om_json_contents(json, summary, report->usage);
    om_json_real(json, "density_reached", om_density_of(summary));
    om_json_bool(json, "fell_short", report->fell_short);
    if (report->shows_rows)
        write_rows(json, report->solution->target);
    om_json_seconds(json, summary->seconds);
}

void om_print_gen(FILE *file, const omino_summary *summary)
{
    fprintf(file, "Planted %s pieces on %dx%d: %s cells, density %.3f\n",
            om_grouped(summary->pieces).text, summary->width, summary->height,
            om_grouped(summary->target_cells).text, om_density_of(summary));
}

bool om_json_puzzle(struct om_json *json, const struct om_puzzle_report *report)
{
    const omino_summary *summary = &report->start->summary;
    om_json_integer(json, "width", summary->width);
    om_json_integer(json, "height", summary->height);
    om_json_integer(json, "given", summary->pieces);
    om_json_integer(json, "pieces", report->solution->summary.pieces);
    bool has_memory = om_json_listed_tiling(json, "start", report->start) &&
                      om_json_listed_tiling(json, "solution", report->solution);
    om_json_seconds(json, summary->seconds);
    return has_memory;
}

void om_print_puzzle(FILE *file, const struct om_puzzle_report *report)
{
    int64_t given = report->start->summary.pieces, all = report->solution->summary.pieces;
    fprintf(file, "Made a puzzle with one solution: %s of its %s piece%s %s given\n",
            om_grouped(given).text, om_grouped(all).text, om_plural(all),
            given == 1 ? "is" : "are");
}
