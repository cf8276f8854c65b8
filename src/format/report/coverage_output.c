#include "format/report/coverage_output.h"

#include "base/options.h"
#include "format/game/layout_output.h"
#include "format/report/cover_report.h"
#include "format/report/pc_report.h"
#include "format/text/buffer.h"

static size_t count_columns(const struct om_survey *survey)
{
    return survey->listed ? survey->listed : survey->minimal.chosen.count;
}

static const struct om_pc_layout *column_at(const struct om_survey *survey, size_t index)
{
    return &survey->layouts.items[survey->listed ? index : survey->minimal.chosen.numbers[index]];
}

static omino_status write_header(FILE *file, const omino_coverage *coverage, omino_error *error)
{
    fputs("queue", file);
    for (size_t i = 0; i < count_columns(&coverage->survey); i++) {
        char *fumen = NULL;
        if (om_fits_a_fumen(coverage))
            OM_TRY(om_layout_fumen(column_at(&coverage->survey, i), &fumen, error));
        if (fumen)
            fprintf(file, ",%s", fumen);
        else
            fprintf(file, ",solution %zu", i + 1);
        free(fumen);
    }
    fputc('\n', file);
    return OMINO_OK;
}

omino_status om_write_coverage_csv(FILE *file, const void *content, omino_error *error)
{
    const omino_coverage *coverage = content;
    const struct om_survey *survey = &coverage->survey;
    if (!survey->has_covers)
        return om_bad_input(error, "the run ended before the table was complete");
    if (!survey->layouts.table)
        return om_bad_input(error, "the table was not kept, as the options did not ask for it");
    OM_TRY(write_header(file, coverage, error));
    size_t columns = count_columns(survey);
    char *cells = om_allocate(2 * columns + 1, 1);
    if (!cells)
        return om_no_memory(error);
    memset(cells, ',', 2 * columns);
    for (size_t queue = 0; queue < survey->queues.count && !ferror(file); queue++) {
        for (size_t i = 0; i < columns; i++)
            cells[2 * i + 1] = om_has_bit(column_at(survey, i)->covered, queue) ? '1' : '0';
        fprintf(file, "%s%s\n", om_coverage_letters(coverage, survey->queues.items[queue]).text,
                cells);
    }
    free(cells);
    return OMINO_OK;
}

static omino_status write_json(FILE *file, const void *content, omino_error *error)
{
    const omino_coverage *coverage = content;
    struct om_json json = {.file = file};
    om_json_object(&json, NULL);
    OM_TRY((coverage->is_of_setups ? om_json_cover : om_json_pc)(&json, coverage, error));
    om_json_end(&json);
    return OMINO_OK;
}

static omino_status write_text(FILE *file, const void *content, omino_error *error)
{
    const omino_coverage *coverage = content;
    struct om_coverage_style style = {.has_fumens = om_fits_a_fumen(coverage)};
    return (coverage->is_of_setups ? om_print_cover : om_print_pc)(file, coverage, &style, error);
}

omino_status omino_coverage_render(const omino_coverage *coverage, const char *format,
                                   omino_buffer **out, omino_error *error)
{
    static const struct {
        const char *name;
        om_writer_fn *write;
    } formats[] = {{"json", write_json}, {"txt", write_text}, {"csv", om_write_coverage_csv}};
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(coverage, error);
    OM_REFUSE_NULL(format, error);
    for (size_t i = 0; i < OM_LENGTH(formats); i++)
        if (strcmp(format, formats[i].name) == 0)
            return om_write_buffer(formats[i].write, coverage, out, error);
    return om_bad_input(error, "there is no format '%.40s'; try json, txt or csv", format);
}
