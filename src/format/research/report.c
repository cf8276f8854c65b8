#include "format/research/report.h"

#include "base/memory.h"
#include "base/options.h"
#include "format/text/buffer.h"

void *om_game_report_new(const struct om_report_kind *kind, size_t size)
{
    omino_game_report *report = om_allocate(1, size);
    if (report)
        report->kind = kind;
    return report;
}

omino_status om_hand_over(omino_status status, omino_game_report *report, omino_game_report **out)
{
    if (status == OMINO_OK)
        *out = report;
    else
        omino_game_report_free(report);
    return status;
}

omino_status omino_game_report_render(const omino_game_report *report, const char *format,
                                      omino_buffer **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(report, error);
    OM_REFUSE_NULL(format, error);
    const struct om_report_kind *kind = report->kind;
    int count = 0;
    for (; count < OM_MOST_REPORT_FORMATS && kind->formats[count].name; count++)
        if (strcmp(format, kind->formats[count].name) == 0)
            return om_write_buffer(kind->formats[count].write, report, out, error);
    om_error_set(error, "there is no format '%.40s'; this report has", format);
    for (int i = 0; i < count; i++)
        om_error_append(error, "%s %s", i ? "," : "", kind->formats[i].name);
    return OMINO_BAD_INPUT;
}

void omino_game_report_free(omino_game_report *report)
{
    if (report)
        report->kind->release(report);
    free(report);
}
