#include "format/game/coverage.h"

#include "base/options.h"
#include "format/game/finder_options.h"
#include "format/game/pattern_input.h"
#include "format/game/setup_input.h"
#include "format/rules/rules_input.h"
#include "format/text/number.h"

#include <math.h>

enum { DEFAULT_LINES = 4 };

/* ---- What both questions read ---- */

static omino_status start(const omino_cover_options *options, omino_coverage **out,
                          omino_error *error)
{
    omino_coverage *it = *out = om_allocate(1, sizeof *it);
    if (!it)
        return om_no_memory(error);
    struct om_rules_request request = {options->rules ? options->rules : om_guideline_rules.name,
                                       options->kicks, .notes = options->notes};
    OM_TRY(om_load_rules(&request, &it->rules, error));
    OM_TRY(om_require_kicks(&it->rules, error));
    if (om_parse_hold(options->hold, &it->rules, &it->hold, error) != OMINO_OK) {
        om_error_prepend(error, "`hold`: ");
        return OMINO_BAD_INPUT;
    }
    if (it->hold != OM_NO_PIECE && options->no_hold)
        return om_bad_input(error, "`hold` and `no-hold|no_hold` contradict each other");
    bool has_hold = om_rules_have_key(&it->rules, OMINO_KEY_HOLD);
    it->has_own_kicks = options->kicks;
    it->saved = OM_NO_PIECE;
    it->most_failed = options->failed;
    it->survey.previews = OM_SEES_ALL;
    it->survey.problem.controls = (struct om_controls){
        &it->setup, .holds = has_hold && !options->no_hold, .hard_drop = options->hard_drop};
    return OMINO_OK;
}

/* The queues have `least` pieces or more, and are cut after `most`. Both count the one on hold. */
static omino_status read_queues(omino_coverage *it, const struct om_text *text, int least, int most,
                                omino_error *error)
{
    struct om_controls *controls = &it->survey.problem.controls;
    struct om_queues *queues = &it->survey.queues;
    int held = it->hold != OM_NO_PIECE;
    struct om_pattern_needs needs = {least - held, controls->holds && !held, it->is_of_setups};
    struct om_queue_pattern *patterns;
    size_t count;
    omino_status status = om_read_patterns(text, needs, &patterns, &count, error);
    if (status == OMINO_OK)
        status = om_expand_patterns(patterns, count, OM_MIN(patterns->length, most - held),
                                    it->saved, queues, error);
    controls->starts_held = true;
    for (size_t i = 0; i < count; i++)
        controls->starts_held &= held || patterns[i].starts_held;
    free(patterns);
    queues->length += held;
    for (size_t i = 0; held && i < queues->count; i++)
        queues->items[i] = om_queue_push(it->hold, queues->items[i]);
    return status;
}

struct om_letters om_coverage_letters(const omino_coverage *coverage, om_queue queue)
{
    queue = om_queue_start(queue, coverage->survey.queues.length);
    return om_queue_letters(coverage->hold == OM_NO_PIECE ? queue : om_queue_rest(queue));
}

/* ---- Perfect clears ---- */

static omino_status read_wishes(omino_coverage *it, const omino_clear_options *options,
                                omino_error *error)
{
    struct om_survey *survey = &it->survey;
    if (options->lines > OM_PC_MAX_LINES)
        return om_bad_input(error, "`lines` may be %d at most", OM_PC_MAX_LINES);
    if (options->list > OM_MAX_LAYOUTS && options->list != OMINO_ALL)
        return om_bad_input(error, "`list` may be %s at most", om_grouped(OM_MAX_LAYOUTS).text);
    if (options->preview < OM_SEES_ALL)
        return om_bad_input(error, "`preview` cannot be %d; -1 shows the whole queue",
                            options->preview);
    if (options->minimal && options->preview != OM_SEES_ALL)
        return om_bad_input(error,
                            "`minimal` needs the whole queue to be seen; leave out `preview`");
    it->saved = options->save ? om_piece_named(*options->save) : OM_NO_PIECE;
    if (options->save && (it->saved == OM_NO_PIECE || options->save[1]))
        return om_bad_input(error, "`save` takes one of I, J, L, O, S, T and Z, not '%.40s'",
                            options->save);
    survey->problem.controls.saved = it->saved == OM_NO_PIECE ? 0 : om_one_of(it->saved);
    survey->previews = options->preview;
    survey->most_listed = options->list == OMINO_ALL ? OM_LIST_ALL : options->list;
    survey->wants_minimal = options->minimal;
    survey->wants_table = options->table;
    return OMINO_OK;
}

static omino_status read_field(omino_coverage *it, const struct om_text *board,
                               const omino_clear_options *options, omino_error *error)
{
    struct om_drawn_board *drawn = &it->drawn;
    *drawn = (struct om_drawn_board){options->page, .keeps_full_rows = true,
                                     .takes_lines = !options->lines,
                                     .board = {.height = it->rules.height}};
    OM_TRY(om_read_drawn_board(board, drawn, error));
    OM_TRY(om_setup_init(&it->setup, &it->rules, drawn->board.width, 0, -1, error));
    int lines = options->lines ? (int)options->lines : drawn->lines ? drawn->lines : DEFAULT_LINES;
    return om_pc_field_init(&it->survey.problem.field, &it->setup, &drawn->board, lines, error);
}

static omino_status read_comment(omino_coverage *it, const omino_notes *notes, struct om_text *text,
                                 omino_error *error)
{
    struct om_span patterns = om_finder_options_in(it->drawn.comment).patterns;
    if (!patterns.length)
        return om_bad_input(error, "a perfect clear needs `queue`, such as TILJ or '*p7'");
    memcpy(it->commented_pattern, patterns.text, patterns.length);
    return om_text_from_bytes("the fumen's comment", patterns.text, patterns.length, notes, text,
                              error);
}

/* Pieces that come too late to be played are left out, as solution-finder does. */
omino_status om_ask_clears(const struct om_text *board, const struct om_text *queue,
                           const omino_clear_options *options, omino_coverage **out,
                           omino_error *error)
{
    OM_TRY(start(&(omino_cover_options){.failed = options->failed,
                                        .no_hold = options->no_hold,
                                        .hard_drop = options->hard_drop,
                                        .hold = options->hold,
                                        .rules = options->rules,
                                        .kicks = options->kicks,
                                        .notes = options->notes},
                 out, error));
    omino_coverage *it = *out;
    OM_TRY(read_wishes(it, options, error));
    OM_TRY(read_field(it, board, options, error));
    struct om_text commented = {0};
    const struct om_pc_problem *problem = &it->survey.problem;
    omino_status status = queue ? OMINO_OK : read_comment(it, options->notes, &commented, error);
    if (status == OMINO_OK)
        status = read_queues(it, queue ? queue : &commented, problem->field.pieces,
                             problem->field.pieces + problem->controls.holds, error);
    om_text_free(&commented);
    return status;
}

/* ---- Set-ups ---- */

omino_status om_ask_cover(const struct om_text *fumens, size_t text_count,
                          const struct om_text *queue, const omino_cover_options *options,
                          omino_coverage **out, omino_error *error)
{
    OM_TRY(start(options, out, error));
    omino_coverage *it = *out;
    it->is_of_setups = true;
    if (!queue)
        return om_bad_input(error, "a cover needs `queue`, such as TILJ or '*p7'");
    OM_TRY(om_setup_init(&it->setup, &it->rules, OM_FUMEN_WIDTH, 0, -1, error));
    struct om_pc_layouts *setups = &it->survey.layouts;
    struct om_setup_reader reader = {&it->survey.problem.controls, options->mirror, setups,
                                     &it->boards};
    for (size_t i = 0; i < text_count; i++)
        OM_TRY(om_read_setups(&fumens[i], &reader, error));
    int most_pieces = 0;
    for (size_t i = 0; i < setups->count; i++)
        most_pieces = OM_MAX(most_pieces, setups->items[i].count);
    return read_queues(it, queue, most_pieces, OM_MAX_QUEUE, error);
}

/* ---- Answers ---- */

omino_status om_answer_coverage(omino_coverage *coverage, const omino_run *run, omino_error *error)
{
    struct om_survey *survey = &coverage->survey;
    struct om_run live;
    OM_TRY(om_run_start(&live, run, INFINITY, error));
    omino_status status = coverage->is_of_setups ? om_survey_setups(survey, &live, error)
                                                 : om_survey_clears(survey, &live, error);
    if (om_run_aborted(&live) && !coverage->is_of_setups && survey->previews == OM_SEES_ALL &&
        survey->decided < survey->queues.count)
        om_error_append(error, "; it had decided %s of %s queues, and %s of those clear",
                        om_grouped(survey->decided).text, om_grouped(survey->queues.count).text,
                        om_grouped(survey->solved).text);
    coverage->summary = (omino_coverage_summary){.total = survey->queues.count,
                                                 .solved = survey->solved,
                                                 .solved_all = survey->solved_all,
                                                 .listed = survey->listed,
                                                 .minimal = survey->minimal.chosen.count,
                                                 .minimal_proved = survey->has_minimal &&
                                                                   survey->minimal.bound ==
                                                                       survey->minimal.chosen.count,
                                                 .complete = survey->has_covers};
    return status;
}

const omino_coverage_summary *omino_coverage_view(const omino_coverage *coverage)
{
    return coverage ? &coverage->summary : NULL;
}

void omino_coverage_free(omino_coverage *coverage)
{
    if (!coverage)
        return;
    om_survey_free(&coverage->survey);
    om_pool_release(&coverage->boards);
    free(coverage);
}
