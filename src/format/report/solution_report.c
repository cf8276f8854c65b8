#include "format/report/solution_report.h"

#include "clear/steps.h"
#include "format/game/layout_output.h"
#include "format/report/game_words.h"
#include "format/text/number.h"

/* ---- JSON ---- */

static void print_json_step(struct om_json *json, const struct om_setup *setup,
                            const struct om_pc_step *step)
{
    struct om_keys keys;
    om_find_step_keys(setup, step, &keys);
    om_json_object(json, NULL);
    om_json_pose(json, step->placement);
    om_json_bool(json, "hold", step->holds);
    om_json_bool(json, "hard_drop", step->is_straight);
    om_json_string(json, "spin", om_spin_name(step->placement.spin));
    om_json_integer(json, "lines", step->lines);
    om_json_keys(json, &keys);
    om_json_end(json);
}

omino_status om_json_solution(struct om_json *json, const omino_coverage *coverage,
                              const struct om_pc_layout *layout, omino_error *error)
{
    char *fumen = NULL;
    if (om_fits_a_fumen(coverage))
        OM_TRY(om_layout_fumen(layout, &fumen, error));
    struct om_scene scene = om_layout_scene(&coverage->setup, layout);
    om_json_string(json, "queue",
                   layout->queue ? om_coverage_letters(coverage, layout->queue).text : NULL);
    om_json_string(json, "order", layout->queue ? om_layout_order(layout).text : NULL);
    om_scene_json(&scene, json, "rows");
    om_json_string(json, "fumen", fumen);
    free(fumen);
    om_json_integer_if(json, "covers", coverage->survey.has_covers, (int64_t)layout->covers);
    om_json_array(json, "steps");
    struct om_pc_step steps[OM_MAX_LAID];
    if (layout->queue)
        om_list_steps(&coverage->survey.problem.controls, layout, steps);
    for (int i = 0; layout->queue && i < layout->count; i++)
        print_json_step(json, &coverage->setup, &steps[i]);
    om_json_end(json);
    return OMINO_OK;
}

omino_status om_json_solutions(struct om_json *json, const char *key,
                               const omino_coverage *coverage, omino_error *error)
{
    om_json_array(json, key);
    for (size_t i = 0; i < coverage->survey.listed; i++) {
        om_json_object(json, NULL);
        OM_TRY(om_json_solution(json, coverage, &coverage->survey.layouts.items[i], error));
        om_json_end(json);
    }
    om_json_end(json);
    return OMINO_OK;
}

/* ---- Text ---- */

static void print_move(FILE *file, const struct om_setup *setup, const struct om_pc_step *step)
{
    char piece = om_piece_letter(step->placement.piece);
    if (step->is_straight) {
        fprintf(file, "drop %c", piece);
        return;
    }
    struct om_keys keys;
    om_find_step_keys(setup, step, &keys);
    int last = keys.count - 2; /* before the drop */
    while (last > 0 && keys.keys[last] == OMINO_KEY_DOWN)
        last--;
    bool slides = keys.keys[last] == OMINO_KEY_LEFT || keys.keys[last] == OMINO_KEY_RIGHT;
    fprintf(file, "%s %c: ", slides ? "tuck" : "spin", piece);
    om_print_keys(file, &keys);
}

static void print_steps(FILE *file, const omino_coverage *coverage,
                        const struct om_pc_layout *layout)
{
    struct om_pc_step steps[OM_MAX_LAID];
    om_list_steps(&coverage->survey.problem.controls, layout, steps);
    for (int i = 0; i < layout->count; i++) {
        const struct om_pc_step *step = &steps[i];
        fprintf(file, "%-*s%2d. ", OM_LABEL_WIDTH - 1, i ? "" : "Play", i + 1);
        if (step->holds && step->stowed != OM_NO_PIECE)
            fprintf(file, "hold %c, ", om_piece_letter(step->stowed));
        else if (step->holds)
            fputs("hold the next piece, ", file);
        print_move(file, &coverage->setup, step);
        if (step->lines)
            fprintf(file, " (clears %d)", step->lines);
        fputc('\n', file);
    }
}

static void print_covers(FILE *file, const omino_coverage *coverage, size_t covers, size_t so_far)
{
    om_print_label(file, "Covers");
    fprintf(file, "%s queue%s, %s", om_grouped(covers).text, om_plural(covers),
            om_percent_of(coverage, covers).text);
    if (so_far > covers)
        fprintf(file, "; with those above, %s, %s", om_grouped(so_far).text,
                om_percent_of(coverage, so_far).text);
    fputc('\n', file);
}

omino_status om_print_solution(FILE *file, const omino_coverage *coverage,
                               const struct om_pc_layout *layout, struct om_solution_title title,
                               const struct om_coverage_style *style, omino_error *error)
{
    fprintf(file, "\n%s %zu: ", title.noun, title.number);
    if (layout->queue)
        fprintf(file, "with the queue %s, play %s\n",
                om_coverage_letters(coverage, layout->queue).text, om_layout_order(layout).text);
    else
        fputs(layout->is_buildable ? "no queue has its pieces in an order that builds it\n"
                                   : "no order of its pieces builds it with these moves\n",
              file);
    struct om_scene scene = om_layout_scene(&coverage->setup, layout);
    om_scene_print(&scene, file, style->text);
    if (layout->queue && coverage->survey.has_covers && coverage->survey.queues.count > 1)
        print_covers(file, coverage, layout->covers, title.covered_so_far);
    if (layout->queue)
        print_steps(file, coverage, layout);
    if (!style->has_fumens)
        return OMINO_OK;
    char *fumen;
    OM_TRY(om_layout_fumen(layout, &fumen, error));
    fprintf(file, "%s\n", fumen);
    free(fumen);
    return OMINO_OK;
}

omino_status om_print_solutions(FILE *file, const char *noun, const omino_coverage *coverage,
                                const struct om_coverage_style *style, omino_error *error)
{
    for (size_t i = 0; i < coverage->survey.listed; i++)
        OM_TRY(om_print_solution(file, coverage, &coverage->survey.layouts.items[i],
                                 (struct om_solution_title){noun, i + 1}, style, error));
    return OMINO_OK;
}
