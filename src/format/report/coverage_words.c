#include "format/report/coverage_words.h"

#include "format/rules/rules_output.h"
#include "format/text/number.h"

#include <math.h>
#include <string.h>

void om_json_rate(struct om_json *json, const omino_coverage *coverage)
{
    const struct om_survey *survey = &coverage->survey;
    om_json_rules(json, &coverage->rules);
    om_json_bool(json, "no_hold", !survey->problem.controls.holds);
    om_json_bool(json, "hard_drop", survey->problem.controls.hard_drop);
    om_json_integer(json, "solved", (int64_t)survey->solved);
    om_json_integer(json, "total", (int64_t)survey->queues.count);
    om_json_array(json, "failed");
    for (size_t i = 0, shown = 0; i < survey->queues.count && shown < coverage->most_failed; i++)
        if (!survey->solves[i]) {
            om_json_string(json, NULL, om_coverage_letters(coverage, survey->queues.items[i]).text);
            shown++;
        }
    om_json_end(json);
}

/* Rounding must not turn "nearly all" into all, or "hardly any" into none. */
struct om_percent om_percent_of(const omino_coverage *coverage, size_t queues)
{
    size_t total = coverage->survey.queues.count;
    double share = 100.0 * (double)queues / (double)total;
    struct om_percent percent;
    snprintf(percent.text, sizeof percent.text, "%.2f %%",
             queues && queues < total ? fmax(0.01, fmin(share, 99.99)) : share);
    return percent;
}

void om_print_share(FILE *file, const omino_coverage *coverage, size_t queues)
{
    const struct om_queues *all = &coverage->survey.queues;
    if (all->count == 1)
        fprintf(file, "%s %s", om_coverage_letters(coverage, *all->items).text,
                queues ? "can" : "cannot");
    else
        fprintf(file, "%s: %s of %s queues can", om_percent_of(coverage, queues).text,
                om_grouped(queues).text, om_grouped(all->count).text);
}

void om_print_controls(FILE *file, const omino_coverage *coverage)
{
    const struct om_controls *controls = &coverage->survey.problem.controls;
    int previews = coverage->survey.previews;
    fprintf(file, " (%s, %s", controls->holds ? "hold" : "no hold",
            controls->hard_drop ? "hard drop" : "soft drop");
    if (previews != OM_SEES_ALL)
        fprintf(file, ", %d preview%s", previews, om_plural(previews));
    if (strcmp(coverage->rules.name, om_guideline_rules.name) != 0)
        fprintf(file, ", %s", om_printable(coverage->rules.name).text);
    fputs(coverage->has_own_kicks ? ", the given kicks).\n" : ").\n", file);
}

void om_print_failed(FILE *file, const omino_coverage *coverage, const char *hint)
{
    const struct om_survey *survey = &coverage->survey;
    const om_queue *queues = survey->queues.items;
    size_t failed = survey->queues.count - survey->solved,
           shown = OM_MIN(failed, coverage->most_failed);
    if (!shown || !survey->solved)
        return;
    fputs("\nFailing queues", file);
    if (shown < failed)
        fprintf(file, ", the first %s of %s", om_grouped(shown).text, om_grouped(failed).text);
    if (shown < failed && hint)
        fprintf(file, " (%s)", hint);
    fputc(':', file);
    size_t per_line =
        (OM_LINE_WIDTH - 1) / (strlen(om_coverage_letters(coverage, *queues).text) + 1);
    for (size_t i = 0, count = 0; count < shown; i++)
        if (!survey->solves[i])
            fprintf(file, "%s%s", count++ % per_line ? " " : "\n  ",
                    om_coverage_letters(coverage, queues[i]).text);
    fputc('\n', file);
}
