#include "format/report/suggest_report.h"

#include "game/paint.h"

#include <math.h>

enum { ROWS_ABOVE_STACK = 2 };

/* The versus agent has terms of its own. */
static bool shows_features(const struct om_suggest_report *report)
{
    return !report->agent.nodes;
}

/* False for a placement that sticks out, which has none. */
static bool measure(const struct om_suggest_report *report, struct om_pose placement,
                    struct om_features *features)
{
    if (!shows_features(report))
        return false;
    int32_t score;
    om_score(report->scorer, &report->game.board, &placement, 1, &report->agent.weights, &score,
             features);
    return score != OM_LOST_SCORE;
}

/* ---- JSON ---- */

static void print_json_placement(const struct om_suggest_report *report, struct om_pose placement,
                                 struct om_json *json)
{
    struct om_point cells[OM_PIECE_CELLS];
    om_pose_cells(&report->game.setup->forms, placement, cells);
    om_json_array(json, "cells");
    for (int i = 0; i < OM_PIECE_CELLS; i++) {
        om_json_array(json, NULL);
        om_json_integer(json, NULL, cells[i].x);
        om_json_integer(json, NULL, cells[i].y);
        om_json_end(json);
    }
    om_json_end(json);
    om_json_string(json, "piece", om_tetromino(placement.piece)->name);
    om_json_string(json, "spin", om_spin_name(placement.spin));
}

static void print_json_candidate(const struct om_suggest_report *report,
                                 const struct om_candidate *candidate, struct om_json *json)
{
    om_json_object(json, NULL);
    print_json_placement(report, candidate->placement, json);
    om_json_real(json, "value", candidate->value);
    om_json_real(json, "value_ahead", candidate->value_ahead);
    struct om_features features;
    bool measured = measure(report, candidate->placement, &features);
    om_json_object(json, "features");
    for (int i = 0; shows_features(report) && i < om_measured_features(&report->agent.weights); i++)
        om_json_real(json, om_feature_name(i), measured ? om_feature_value(&features, i) : NAN);
    om_json_end(json);
    om_json_end(json);
}

void om_json_suggest(struct om_json *json, const struct om_suggest_report *report)
{
    om_json_array(json, "keys");
    for (int i = 0; i < report->plan.keys.count; i++)
        om_json_string(json, NULL, om_key_name(report->plan.keys.keys[i]));
    om_json_end(json);
    bool has_move = report->game.phase == OMINO_PHASE_PLAYING;
    if (has_move) {
        print_json_placement(report, report->plan.placement, json);
    } else {
        om_json_string(json, "cells", NULL);
        om_json_string(json, "piece", NULL);
        om_json_string(json, "spin", NULL);
    }
    om_json_real(json, "utility", has_move ? report->utility : NAN);
    om_json_integer(json, "candidates", report->candidate_count);
    om_json_search(json, &report->agent);
    om_json_array(json, "ranking");
    for (int i = 0; i < report->listed; i++)
        print_json_candidate(report, &report->candidates[i], json);
    om_json_end(json);
    om_json_seconds(json, report->seconds);
}

/* ---- Text ---- */

static void draw_move(FILE *file, const struct om_suggest_report *report,
                      struct om_text_style style)
{
    enum { STACK = 1, MOVE, CELLS = OM_MAX_BOARD_WIDTH * (OM_MAX_BOARD_HEIGHT + OM_PIECE_CELLS) };
    const struct om_game *game = &report->game;
    struct om_pose move = report->plan.placement;
    int width = game->board.width, top = move.y + om_game_form(game, move)->height;
    int rows = OM_MAX(top, om_stack_height(&game->board)) + ROWS_ABOVE_STACK;
    rows = OM_MAX(OM_MIN(rows, game->board.height), top);
    uint32_t numbers[CELLS] = {0};
    uint8_t marks[CELLS] = {0};
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < width; x++)
            numbers[(rows - 1 - y) * width + x] = om_board_cell(&game->board, x, y) ? STACK : 0;
    struct om_point cells[OM_PIECE_CELLS];
    om_pose_cells(&game->setup->forms, move, cells);
    for (int i = 0; i < OM_PIECE_CELLS; i++) {
        int index = (rows - 1 - cells[i].y) * width + cells[i].x;
        numbers[index] = MOVE;
        marks[index] = OM_MARK_ACCENT;
    }
    const uint32_t colors[] = {
        [STACK] = om_color_rgb(OM_GREY), [MOVE] = om_tetromino(move.piece)->color};
    om_picture_print(&(struct om_picture){width, rows, numbers, marks, colors, .style = style},
                     file);
}

static void print_keys(FILE *file, const struct om_keys *keys)
{
    for (int i = 0, run; i < keys->count; i += run) {
        for (run = 1; i + run < keys->count && keys->keys[i + run] == keys->keys[i];)
            run++;
        fprintf(file, "%s%s", i ? ", " : "Keys: ", om_key_name(keys->keys[i]));
        if (run > 1)
            fprintf(file, " x%d", run);
    }
    if (keys->count)
        fputc('\n', file);
}

static void print_value(FILE *file, double value, const char *if_lost)
{
    if (isfinite(value))
        fprintf(file, "%9.2f", value);
    else
        fprintf(file, "%9s", isnan(value) ? "-" : if_lost);
}

/* They would make the table too wide, so one column stands for all of them. */
static double value_of_rich_features(const struct om_weights *weights,
                                     const struct om_features *features)
{
    double value = 0;
    for (int i = OM_FEATURE_COUNT; i < OM_ALL_FEATURES; i++)
        value += om_real_weight(weights, i) * om_feature_value(features, i);
    return value;
}

static void print_candidate(FILE *file, const struct om_suggest_report *report,
                            const struct om_candidate *candidate)
{
    struct om_pose pose = candidate->placement;
    fprintf(file, "%c %c %-5s%3d%3d",
            om_same_cells(&report->game.setup->forms, pose, report->plan.placement) ? '>' : ' ',
            om_piece_letter(pose.piece), om_facing_name(pose.turns), pose.x, pose.y);
    print_value(file, candidate->value, "loses");
    if (report->agent.beam)
        print_value(file, candidate->value_ahead, "may lose");
    struct om_features features;
    bool measured = measure(report, pose, &features);
    for (int i = 0; measured && i < OM_FEATURE_COUNT; i++)
        fprintf(file, "%7g", om_feature_value(&features, i));
    if (measured && report->agent.weights.rich)
        fprintf(file, "%8.2f", value_of_rich_features(&report->agent.weights, &features));
    fputc('\n', file);
}

static void print_table(FILE *file, const struct om_suggest_report *report)
{
    static const char *const headings[2][OM_FEATURE_COUNT] = {
        {"land", "eroded", "row", "column", "", "", "hole", "hole", "diver-"},
        {"height", "cells", "trans", "trans", "holes", "wells", "depth", "rows", "sity"}};
    int lead = report->agent.beam ? 33 : 24;
    for (int line = !shows_features(report); line < 2; line++) {
        fprintf(file, "\n%-*.*s", lead, lead, line ? "  piece    x  y    value    ahead" : "");
        for (int i = 0; shows_features(report) && i < OM_FEATURE_COUNT; i++)
            fprintf(file, "%7s", headings[line][i]);
        if (report->agent.weights.rich)
            fprintf(file, "%8s", line ? "value" : "rich");
    }
    fputc('\n', file);
    for (int i = 0; i < report->listed; i++)
        print_candidate(file, report, &report->candidates[i]);
    if (report->agent.method != &om_weighted_method)
        return;
    const struct om_weights *weights = &report->agent.weights;
    fprintf(file, "%-*s", lead, "  weights");
    for (int i = 0; i < OM_FEATURE_COUNT; i++)
        fprintf(file, " %6.4g", om_real_weight(weights, i));
    fputc('\n', file);
}

void om_print_suggest(FILE *file, const struct om_suggest_report *report,
                      struct om_text_style style)
{
    draw_move(file, report, style);
    fprintf(file,
            "\n%s puts the %c here, having weighed %d moves. The board as given is worth %g.\n",
            om_printable(report->agent_name).text, om_piece_letter(report->plan.placement.piece),
            report->candidate_count, report->utility);
    if (om_game_sticks_out(&report->game, report->plan.placement))
        fputs("Every move sticks out of the board and loses.\n", file);
    if (report->plan.placement.spin)
        fprintf(file, "It is a %s T-spin.\n", om_spin_name(report->plan.placement.spin));
    print_keys(file, &report->plan.keys);
    if (report->listed)
        print_table(file, report);
}
