#include "format/report/count_report.h"

#include "base/memory.h"
#include "format/text/number.h"

#include <string.h>

enum { MOST_GROUPED_DIGITS = 30 };

void om_json_count_start(struct om_json *json, const struct om_count_report *report)
{
    om_json_integer(json, "width", report->target->width);
    om_json_integer(json, "height", report->target->height);
    om_json_integer(json, "target_cells", om_grid_count(report->target));
    if (report->shows_list)
        om_json_array(json, "tilings");
}

bool om_json_listed_tiling(struct om_json *json, const char *key, const omino_tiling *tiling)
{
    uint32_t *numbers =
        om_allocate((size_t)tiling->summary.width * tiling->summary.height, sizeof *numbers);
    if (!numbers)
        return false;
    omino_tiling_numbers(tiling, numbers);
    om_json_object(json, key);
    om_json_array(json, "names");
    for (uint32_t number = 1; number <= tiling->summary.pieces; number++)
        om_json_string(json, NULL, omino_tiling_piece_name(tiling, number));
    om_json_end(json);
    om_json_array(json, "rows");
    for (int y = 0; y < tiling->summary.height; y++) {
        om_json_array(json, NULL);
        for (int x = 0; x < tiling->summary.width; x++)
            om_json_integer(json, NULL, numbers[(size_t)y * tiling->summary.width + x]);
        om_json_end(json);
    }
    om_json_end(json);
    om_json_end(json);
    free(numbers);
    return true;
}

static const char *method_name(const struct om_count *count)
{
    if (*count->why_none)
        return "argument";
    return count->method == OM_COUNT_SWEEP ? "sweep" : "search";
}

void om_json_count_finish(struct om_json *json, const struct om_count_report *report,
                          const char *failure)
{
    const struct om_count *count = &report->count;
    bool is_done = report->all_text != NULL;
    const char *answer = count->is_unique ? report->unique_text : report->all_text;
    if (report->shows_list)
        om_json_end(json);
    om_json_integer(json, "listed", (int64_t)report->listed);
    om_json_string(json, "count", is_done ? answer : NULL);
    om_json_string(json, "count_all", report->all_text);
    if (is_done)
        om_json_integer(json, "symmetries", count->symmetries);
    else
        om_json_string(json, "symmetries", NULL);
    om_json_string(json, "method", is_done ? method_name(count) : NULL);
    om_json_string(json, "reason", !is_done ? failure : *count->why_none ? count->why_none : NULL);
    om_json_seconds(json, report->seconds);
}

/* Commas help with short numbers, and would only hinder the copying of long ones. */
static void print_number(FILE *file, const char *label, const char *digits)
{
    size_t length = strlen(digits);
    om_print_label(file, label);
    if (length > MOST_GROUPED_DIGITS) {
        fprintf(file, "%s (%s digits)", digits, om_grouped(length).text);
        return;
    }
    for (size_t i = 0; i < length; i++)
        fprintf(file, i > 0 && (length - i) % 3 == 0 ? ",%c" : "%c", digits[i]);
}

void om_print_count(FILE *file, const struct om_count_report *report)
{
    const omino_grid *target = report->target;
    om_print_target(file, target);
    om_print_pieces(file, report->words, report->pieces);
    if (report->listed) {
        om_print_label(file, "Listed");
        fprintf(file, "%s\n", om_grouped(report->listed).text);
    }
    print_number(file, report->counts_packings ? "Packings" : "Tilings", report->all_text);
    if (*report->count.why_none)
        fprintf(file, ": %s", report->count.why_none);
    fputc('\n', file);
    if (!report->count.is_unique)
        return;
    print_number(file, "Unique", report->unique_text);
    if (report->count.symmetries > 1)
        fprintf(file, ", under the %d symmetries of the target and the pieces\n",
                report->count.symmetries);
    else
        fputs(": the target and the pieces share no symmetry\n", file);
}
