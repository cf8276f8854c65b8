#include "format/report/pc_report.h"

#include "base/error.h"
#include "format/game/pc_output.h"
#include "format/text/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct om_letters om_pc_letters(const struct om_pc_report *report, om_queue queue)
{
    return om_queue_letters(report->hold == OM_NO_PIECE ? queue : om_queue_rest(queue));
}

/* `*text` is NULL in a report without fumens. Release it with free(). */
static omino_status make_fumen(const struct om_pc_report *report,
                               const struct om_pc_solution *solution, char **text,
                               omino_error *error)
{
    *text = NULL;
    return report->has_fumens ? om_pc_fumen(&report->batch.problem->field, solution, text, error)
                              : OMINO_OK;
}

static omino_status print_json_solution(const struct om_pc_report *report,
                                        const struct om_pc_solution *solution, struct om_json *json,
                                        omino_error *error)
{
    struct om_scene scene = om_pc_scene(&report->batch.problem->field, solution);
    char *fumen;
    OM_TRY(make_fumen(report, solution, &fumen, error));
    om_json_object(json, NULL);
    om_json_string(json, "queue", om_pc_letters(report, solution->queue).text);
    om_json_string(json, "order", om_pc_order(&report->batch.problem->field, solution).text);
    om_scene_json(&scene, json, "rows");
    om_json_string(json, "fumen", fumen);
    om_json_end(json);
    free(fumen);
    return OMINO_OK;
}

omino_status om_json_pc(struct om_json *json, const struct om_pc_report *report, omino_error *error)
{
    om_json_integer(json, "lines", report->batch.problem->field.lines);
    om_json_bool(json, "no_hold", !report->batch.problem->holds);
    om_json_bool(json, "hard_drop", report->batch.problem->hard_drop);
    om_json_integer(json, "pieces", report->batch.problem->field.pieces);
    om_json_integer(json, "solved", (int64_t)report->solved);
    om_json_integer(json, "total", (int64_t)report->batch.count);
    om_json_array(json, "failed");
    for (size_t i = 0, shown = 0; i < report->batch.count && shown < report->most_failed; i++)
        if (!report->batch.clears[i]) {
            om_json_string(json, NULL, om_pc_letters(report, report->batch.queues[i]).text);
            shown++;
        }
    om_json_end(json);
    om_json_array(json, "solutions");
    for (size_t i = 0; i < report->listed; i++)
        OM_TRY(print_json_solution(report, &report->solutions[i], json, error));
    om_json_end(json);
    om_json_seconds(json, report->seconds);
    return OMINO_OK;
}

static void print_rate(FILE *file, const struct om_pc_report *report)
{
    const struct om_pc_problem *problem = report->batch.problem;
    size_t total = report->batch.count;
    if (total == 1) {
        fprintf(file, "%s %s", om_pc_letters(report, *report->batch.queues).text,
                report->solved ? "can" : "cannot");
    } else {
        /* Rounding must not turn "nearly all" into all, or "hardly any" into none. */
        double percent = 100.0 * (double)report->solved / (double)total;
        if (report->solved && report->solved < total)
            percent = fmax(0.01, fmin(percent, 99.99));
        fprintf(file, "%.2f %%: %s of %s queues can", percent, om_grouped(report->solved).text,
                om_grouped(total).text);
    }
    fprintf(file, " clear %d line%s with %d piece%s (%s, %s).\n", problem->field.lines,
            om_plural(problem->field.lines), problem->field.pieces,
            om_plural(problem->field.pieces), problem->holds ? "hold" : "no hold",
            problem->hard_drop ? "hard drop" : "soft drop");
}

static void print_failed(FILE *file, const struct om_pc_report *report)
{
    size_t failed = report->batch.count - report->solved,
           shown = OM_MIN(failed, report->most_failed);
    if (!shown || !report->solved)
        return;
    fputs("\nFailing queues", file);
    if (shown < failed)
        fprintf(file, ", the first %s of %s", om_grouped(shown).text, om_grouped(failed).text);
    if (shown < failed && report->failed_hint)
        fprintf(file, " (%s)", report->failed_hint);
    fputc(':', file);
    size_t per_line =
        (OM_LINE_WIDTH - 1) / (strlen(om_pc_letters(report, *report->batch.queues).text) + 1);
    for (size_t i = 0, count = 0; count < shown; i++)
        if (!report->batch.clears[i])
            fprintf(file, "%s%s", count++ % per_line ? " " : "\n  ",
                    om_pc_letters(report, report->batch.queues[i]).text);
    fputc('\n', file);
}

omino_status om_print_pc(FILE *file, const struct om_pc_report *report, struct om_text_style style,
                         omino_error *error)
{
    const struct om_pc_field *field = &report->batch.problem->field;
    print_rate(file, report);
    print_failed(file, report);
    for (const struct om_pc_solution *each = report->solutions;
         each < report->solutions + report->listed; each++) {
        fprintf(file, "\nSolution %td: with the queue %s, play %s\n", each - report->solutions + 1,
                om_pc_letters(report, each->queue).text, om_pc_order(field, each).text);
        struct om_scene scene = om_pc_scene(field, each);
        om_scene_print(&scene, file, style);
        char *fumen;
        OM_TRY(make_fumen(report, each, &fumen, error));
        if (fumen)
            fprintf(file, "%s\n", fumen);
        free(fumen);
    }
    return OMINO_OK;
}
