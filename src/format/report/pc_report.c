#include "format/report/pc_report.h"

#include "format/game/layout_output.h"
#include "format/report/game_words.h"
#include "format/report/solution_report.h"
#include "format/text/number.h"

#define FUMEN_VIEWER "https://fumen.zui.jp/?"

static const struct om_pc_layout *minimal_at(const struct om_survey *survey, size_t index)
{
    return &survey->layouts.items[survey->minimal.chosen.numbers[index]];
}

/* The minimal set, with a drawing and its covers on each page. `*text` is NULL if there is none.
 * Release it with free(). */
static omino_status make_overview(const omino_coverage *coverage, char **text, omino_error *error)
{
    const struct om_survey *survey = &coverage->survey;
    size_t count = survey->minimal.chosen.count;
    *text = NULL;
    if (!count || !om_fits_a_fumen(coverage))
        return OMINO_OK;
    struct om_pool pool = {0};
    struct om_fumen_page *pages;
    struct om_grouped *comments;
    OM_POOL_NEW(&pool, pages, count);
    OM_POOL_NEW(&pool, comments, count);
    for (size_t i = 0; !pool.failed && i < count; i++) {
        struct om_scene scene = om_layout_scene(&coverage->setup, minimal_at(survey, i));
        snprintf(comments[i].text, sizeof comments[i].text, "%zu/%zu",
                 minimal_at(survey, i)->covers, survey->queues.count);
        pages[i] = om_fumen_page_of(&scene.paint);
        pages[i].comment = comments[i].text;
        pages[i].locks = false; /* so the next page is stored as a change of this one */
    }
    omino_status status =
        pool.failed ? om_no_memory(error) : om_fumen_write(pages, count, text, error);
    om_pool_release(&pool);
    return status;
}

static omino_status print_json_minimal(struct om_json *json, const omino_coverage *coverage,
                                       omino_error *error)
{
    const struct om_survey *survey = &coverage->survey;
    if (survey->has_minimal) {
        om_json_array(json, "minimal");
        for (size_t i = 0; i < survey->minimal.chosen.count; i++) {
            om_json_object(json, NULL);
            om_json_integer(json, "number", survey->minimal.chosen.numbers[i] + 1);
            OM_TRY(om_json_solution(json, coverage, minimal_at(survey, i), error));
            om_json_integer(json, "covers_so_far", (int64_t)survey->minimal.totals[i]);
            om_json_end(json);
        }
        om_json_end(json);
    } else {
        om_json_string(json, "minimal", NULL);
    }
    om_json_bool(json, "minimal_proved", coverage->summary.minimal_proved);
    om_json_integer_if(json, "minimal_bound", survey->has_minimal, (int64_t)survey->minimal.bound);
    char *overview;
    OM_TRY(make_overview(coverage, &overview, error));
    om_json_string(json, "minimal_fumen", overview);
    free(overview);
    return OMINO_OK;
}

omino_status om_json_pc(struct om_json *json, const omino_coverage *coverage, omino_error *error)
{
    const struct om_survey *survey = &coverage->survey;
    om_json_integer(json, "lines", survey->problem.field.lines);
    om_json_integer(json, "pieces", survey->problem.field.pieces);
    om_json_string(json, "save",
                   coverage->saved == OM_NO_PIECE ? NULL : om_tetromino(coverage->saved)->name);
    om_json_integer_if(json, "preview", survey->previews != OM_SEES_ALL, survey->previews);
    om_json_rate(json, coverage);
    om_json_integer_if(json, "solution_count", survey->has_all, (int64_t)survey->layouts.count);
    OM_TRY(om_json_solutions(json, "solutions", coverage, error));
    if (survey->wants_minimal)
        OM_TRY(print_json_minimal(json, coverage, error));
    om_json_stopped(json, survey->abort);
    om_json_seconds(json, survey->seconds);
    return OMINO_OK;
}

static void print_rate(FILE *file, const omino_coverage *coverage)
{
    const struct om_pc_field *field = &coverage->survey.problem.field;
    om_print_share(file, coverage, coverage->survey.solved);
    fprintf(file, " clear %d line%s with %d piece%s", field->lines, om_plural(field->lines),
            field->pieces, om_plural(field->pieces));
    if (coverage->saved != OM_NO_PIECE)
        fprintf(file, " and save %c", om_piece_letter(coverage->saved));
    om_print_controls(file, coverage);
}

static void print_counts(FILE *file, const omino_coverage *coverage)
{
    const struct om_survey *survey = &coverage->survey;
    size_t all = survey->layouts.count, fewest = survey->minimal.chosen.count;
    fprintf(file, "There %s %s solution%s.", all == 1 ? "is" : "are", om_grouped(all).text,
            om_plural(all));
    if (survey->has_minimal && all > 1)
        fprintf(file, " %s of them cover%s every queue that clears", om_grouped(fewest).text,
                fewest == 1 ? "s" : "");
    if (survey->has_minimal && all > 1 && coverage->summary.minimal_proved)
        fputs(", and no fewer do.", file);
    else if (survey->has_minimal && all > 1)
        fprintf(file, "; the search ended there, with a proof that it takes %s or more.",
                om_grouped(survey->minimal.bound).text);
    fputc('\n', file);
}

static omino_status print_minimal(FILE *file, const omino_coverage *coverage,
                                  const struct om_coverage_style *style, omino_error *error)
{
    const struct om_survey *survey = &coverage->survey;
    for (size_t i = 0; i < survey->minimal.chosen.count; i++)
        OM_TRY(om_print_solution(
            file, coverage, minimal_at(survey, i),
            (struct om_solution_title){"Minimal solution", i + 1, survey->minimal.totals[i]}, style,
            error));
    char *overview;
    OM_TRY(make_overview(coverage, &overview, error));
    if (overview)
        fprintf(file, "\nThe minimal set, with a page for each solution:\n" FUMEN_VIEWER "%s\n",
                overview);
    free(overview);
    return OMINO_OK;
}

omino_status om_print_pc(FILE *file, const omino_coverage *coverage,
                         const struct om_coverage_style *style, omino_error *error)
{
    print_rate(file, coverage);
    if (coverage->survey.has_all && coverage->survey.solved)
        print_counts(file, coverage);
    om_print_failed(file, coverage, style->failed_hint);
    OM_TRY(om_print_solutions(file, "Solution", coverage, style, error));
    return print_minimal(file, coverage, style, error);
}
