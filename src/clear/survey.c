#include "clear/survey.h"

#include "base/error.h"
#include "clear/preview.h"

#include <string.h>

static omino_status start_answer(struct om_survey *survey, omino_error *error)
{
    survey->solves = om_allocate(survey->queues.count, sizeof *survey->solves);
    return survey->solves ? OMINO_OK : om_no_memory(error);
}

static void count_solved(struct om_survey *survey)
{
    survey->solved = 0;
    for (size_t i = 0; i < survey->queues.count; i++)
        survey->solved += survey->solves[i];
}

/* ---- Perfect clears ---- */

static bool hides_pieces(const struct om_survey *survey)
{
    int next_pieces = survey->queues.length - survey->problem.controls.starts_held - 1;
    return survey->previews != OM_SEES_ALL && survey->previews < next_pieces;
}

static bool needs_all(const struct om_survey *survey)
{
    return survey->wants_minimal || (survey->most_listed == OM_LIST_ALL && !hides_pieces(survey));
}

static bool needs_table(const struct om_survey *survey)
{
    return survey->wants_table || survey->wants_minimal;
}

static omino_status walk_graph(struct om_survey *survey, const struct om_pc_batch *batch,
                               struct om_pc_list *list, struct om_run *run)
{
    struct om_pc_graph graph;
    bool has_full_table = needs_all(survey) && needs_table(survey);
    omino_status status = om_pc_graph_init(
        &graph, batch, has_full_table ? OM_MAX_TABLE_CELLS : OM_MAX_PAIRS, run, list->error);
    if (status == OMINO_OK && !om_run_aborted(run))
        status = hides_pieces(survey)
                     ? om_pc_play_with_previews(batch, &graph, survey->previews, list, run)
                     : om_pc_list_paths(list, &graph, run);
    om_pc_graph_free(&graph);
    if (status != OMINO_OK || !hides_pieces(survey))
        return status;
    count_solved(survey);
    return om_run_verdict(run, "the search for the best play", list->error);
}

static omino_status find_solutions(struct om_survey *survey, const struct om_pc_batch *batch,
                                   struct om_run *run, omino_error *error)
{
    struct om_pc_list list =
        om_pc_list_for(&survey->problem.field, &survey->layouts,
                       needs_all(survey) ? OM_LIST_ALL : survey->most_listed, error);
    omino_status status = needs_all(survey) || hides_pieces(survey)
                              ? walk_graph(survey, batch, &list, run)
                              : om_pc_list_first(&list, batch, run);
    om_index_free(&list.signatures);
    return status;
}

/* Solutions differ in their placements, so the order does not depend on qsort(). */
static int compare_covers(const void *left, const void *right)
{
    const struct om_pc_layout *a = left, *b = right;
    if (a->covers != b->covers)
        return a->covers > b->covers ? -1 : 1;
    return memcmp(a->placements, b->placements, sizeof a->placements);
}

static void rank_solutions(struct om_pc_layouts *solutions)
{
    if (solutions->count)
        qsort(solutions->items, solutions->count, sizeof *solutions->items, compare_covers);
    while (solutions->count && !solutions->items[solutions->count - 1].covers)
        solutions->count--;
}

static omino_status list_solutions(struct om_survey *survey, const struct om_pc_batch *batch,
                                   struct om_run *run, omino_error *error)
{
    struct om_pc_layouts *solutions = &survey->layouts;
    if (survey->solved)
        OM_TRY(find_solutions(survey, batch, run, error));
    if (!om_run_aborted(run))
        OM_TRY(om_count_covers(&survey->problem.controls, &survey->queues, needs_table(survey),
                               solutions, run, error));
    survey->has_covers = !om_run_aborted(run);
    survey->has_all = survey->has_covers && needs_all(survey);
    if (survey->has_covers && (needs_all(survey) || survey->most_listed == OM_LIST_ALL))
        rank_solutions(solutions);
    if (survey->has_covers || !needs_all(survey)) /* until then, those have no queue */
        survey->listed = OM_MIN(solutions->count, survey->most_listed);
    for (size_t i = 0; i < solutions->count; i++)
        solutions->items[i].queue =
            om_queue_start(solutions->items[i].queue, survey->queues.length);
    return OMINO_OK;
}

omino_status om_survey_clears(struct om_survey *survey, struct om_run *run, omino_error *error)
{
    assert(!survey->wants_minimal || survey->previews == OM_SEES_ALL);
    OM_TRY(start_answer(survey, error));
    struct om_pc_batch batch = {&survey->problem, survey->queues, survey->solves};
    omino_status status = om_pc_decide(&batch, run, error);
    count_solved(survey);
    survey->decided = run->done;
    OM_TRY(status);
    OM_TRY(list_solutions(survey, &batch, run, error));
    survey->has_minimal = survey->wants_minimal && survey->has_all;
    if (survey->has_minimal)
        OM_TRY(
            om_find_minimal(&survey->layouts, survey->queues.count, run, &survey->minimal, error));
    survey->seconds = om_run_seconds(run);
    survey->abort = om_run_aborted(run);
    if (survey->solved == survey->queues.count || hides_pieces(survey) ||
        survey->problem.controls.saved)
        return OMINO_OK;
    for (int lines = 1; lines < survey->problem.field.lines; lines++)
        OM_TRY(om_pc_count_lower_clears(&batch, lines, run, &survey->lower_clears[lines], error));
    return OMINO_OK;
}

/* ---- Set-ups ---- */

omino_status om_survey_setups(struct om_survey *survey, struct om_run *run, omino_error *error)
{
    const struct om_pc_layouts *setups = &survey->layouts;
    OM_TRY(start_answer(survey, error));
    OM_TRY(om_count_covers(&survey->problem.controls, &survey->queues, true, &survey->layouts, run,
                           error));
    OM_TRY(om_run_verdict(run, "the search", error));
    for (size_t word = 0; word < om_words_for(survey->queues.count); word++) {
        uint64_t any = 0, all = UINT64_MAX;
        for (size_t i = 0; i < setups->count; i++) {
            any |= setups->items[i].covered[word];
            all &= setups->items[i].covered[word];
        }
        survey->solved_all += om_bit_count(all);
        for (; any; any &= any - 1)
            survey->solves[64 * word + om_lowest_bit(any)] = true;
    }
    count_solved(survey);
    survey->listed = setups->count;
    survey->has_covers = true;
    survey->seconds = om_run_seconds(run);
    return OMINO_OK;
}

void om_survey_free(struct om_survey *survey)
{
    om_pc_field_free(&survey->problem.field);
    free(survey->queues.items);
    om_layouts_free(&survey->layouts);
    free(survey->solves);
    om_minimal_free(&survey->minimal);
}
