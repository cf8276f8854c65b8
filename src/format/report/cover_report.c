#include "format/report/cover_report.h"

#include "format/report/solution_report.h"
#include "format/text/number.h"

omino_status om_json_cover(struct om_json *json, const omino_coverage *coverage, omino_error *error)
{
    om_json_rate(json, coverage);
    om_json_integer(json, "solved_all", (int64_t)coverage->survey.solved_all);
    OM_TRY(om_json_solutions(json, "setups", coverage, error));
    om_json_seconds(json, coverage->survey.seconds);
    return OMINO_OK;
}

omino_status om_print_cover(FILE *file, const omino_coverage *coverage,
                            const struct om_coverage_style *style, omino_error *error)
{
    const struct om_survey *survey = &coverage->survey;
    om_print_share(file, coverage, survey->solved);
    if (survey->listed == 1)
        fputs(" build the set-up", file);
    else
        fprintf(file, " build one of the %s set-ups", om_grouped(survey->listed).text);
    om_print_controls(file, coverage);
    if (survey->listed > 1 && survey->solved) {
        om_print_share(file, coverage, survey->solved_all);
        fputs(survey->listed == 2 ? " build both.\n" : " build all of them.\n", file);
    }
    om_print_failed(file, coverage, style->failed_hint);
    return om_print_solutions(file, "Set-up", coverage, style, error);
}
