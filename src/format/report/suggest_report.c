#include "format/report/suggest_report.h"

#include "base/error.h"
#include "game/paint.h"

#include <math.h>

enum { ROWS_ABOVE_STACK = 2 };

/* The versus agent has terms of its own. */
static bool shows_features(const struct om_advice *advice)
{
    return !advice->agent.nodes;
}

/* False for a placement that sticks out, which has none. */
static bool measure(const struct om_advice *advice, struct om_pose placement,
                    struct om_features *features)
{
    if (!shows_features(advice))
        return false;
    int32_t score;
    om_score(advice->scorer, &advice->line.start.board, &placement, 1, &advice->agent.weights,
             &score, features);
    return score != OM_LOST_SCORE;
}

/* The best candidates, without those that repeat the cells of a better one. Gives how many. */
static int list_candidates(const struct om_advice *advice, int most,
                           const struct om_candidate *listed[OM_MAX_PLACEMENTS])
{
    int count = 0;
    for (int i = 0; i < advice->candidate_count && count < most; i++) {
        bool repeated = false;
        for (int j = 0; j < count; j++)
            repeated |= om_same_cells(&advice->scorer->setup.forms, advice->candidates[i].placement,
                                      listed[j]->placement);
        if (!repeated)
            listed[count++] = &advice->candidates[i];
    }
    return count;
}

/* Plays a move of the line, and gives its keys and the rows that it clears. */
static int follow_line(const struct om_advice *advice, size_t index, struct om_game *game,
                       struct om_keys *keys)
{
    struct om_pose placement = advice->line.moves[index].placement;
    if (index)
        om_game_find_keys(game, placement, keys);
    else
        *keys = advice->plan.keys;
    om_game_place(game, placement);
    return om_bit_count(game->cleared_rows);
}

/* ---- JSON ---- */

static void print_json_placement(const struct om_advice *advice, struct om_pose placement,
                                 struct om_json *json)
{
    struct om_point cells[OM_PIECE_CELLS];
    om_pose_cells(&advice->line.start.setup->forms, placement, cells);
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

static void print_json_candidate(const struct om_advice *advice,
                                 const struct om_candidate *candidate, struct om_json *json)
{
    om_json_object(json, NULL);
    print_json_placement(advice, candidate->placement, json);
    om_json_real(json, "value", candidate->value);
    om_json_real(json, "value_ahead", candidate->value_ahead);
    struct om_features features;
    bool measured = measure(advice, candidate->placement, &features);
    om_json_object(json, "features");
    for (int i = 0; shows_features(advice) && i < om_measured_features(&advice->agent.weights); i++)
        om_json_real(json, om_feature_name(i), measured ? om_feature_value(&features, i) : NAN);
    om_json_end(json);
    om_json_end(json);
}

static void print_json_line(const struct om_advice *advice, struct om_json *json)
{
    struct om_game game = advice->line.start;
    om_json_array(json, "line");
    for (size_t i = 0; i < advice->line.count; i++) {
        struct om_keys keys;
        int lines = follow_line(advice, i, &game, &keys);
        om_json_object(json, NULL);
        print_json_placement(advice, game.last, json);
        om_json_keys(json, &keys);
        om_json_integer(json, "lines", lines);
        om_json_integer(json, "attack", game.clear.attack);
        om_json_end(json);
    }
    om_json_end(json);
}

static void print_json_question(const struct om_suggest_report *report, struct om_json *json)
{
    const struct om_game *game = &report->advice.line.start;
    om_json_setup(json, game->setup);
    om_json_string(json, "agent", report->agent_name);
    if (game->setup->rules->has_attack) {
        om_json_integer(json, "combo", game->streak.combo);
        om_json_bool(json, "back_to_back", game->streak.back_to_back);
    }
    if (game->setup->rules->attack.surge_from)
        om_json_integer(json, "chain", game->streak.back_to_back);
    if (report->advice.seconds > 0)
        om_json_real(json, "think", 1000 * report->advice.seconds);
}

void om_json_suggest(struct om_json *json, const struct om_suggest_report *report)
{
    const struct om_advice *advice = &report->advice;
    print_json_question(report, json);
    om_json_keys(json, &advice->plan.keys);
    bool has_move = advice->line.start.phase == OMINO_PHASE_PLAYING;
    if (has_move) {
        print_json_placement(advice, advice->plan.placement, json);
    } else {
        om_json_string(json, "cells", NULL);
        om_json_string(json, "piece", NULL);
        om_json_string(json, "spin", NULL);
    }
    print_json_line(advice, json);
    if (report->fumen)
        om_json_string(json, "fumen", report->fumen);
    om_json_real(json, "utility", has_move ? advice->utility : NAN);
    om_json_integer(json, "candidates", advice->candidate_count);
    om_json_search(json, &advice->agent);
    const struct om_candidate *listed[OM_MAX_PLACEMENTS];
    om_json_array(json, "ranking");
    for (int i = 0, count = list_candidates(advice, report->most_listed, listed); i < count; i++)
        print_json_candidate(advice, listed[i], json);
    om_json_end(json);
    om_json_seconds(json, report->seconds);
}

/* ---- The picture ---- */

enum { STACK = 1, MOVE, CELLS = OM_MAX_BOARD_WIDTH * (OM_MAX_BOARD_HEIGHT + OM_PIECE_CELLS) };

struct canvas {
    uint32_t numbers[CELLS], colors[MOVE + 1];
    uint8_t marks[CELLS];
};

/* The picture borrows the canvas, which must be blank. */
static struct om_picture draw_move(const struct om_advice *advice, struct canvas *canvas)
{
    const struct om_game *game = &advice->line.start;
    struct om_pose move = advice->plan.placement;
    int width = game->board.width, top = move.y + om_game_form(game, move)->height;
    int rows = OM_MAX(top, om_stack_height(&game->board)) + ROWS_ABOVE_STACK;
    rows = OM_MAX(OM_MIN(rows, game->board.height), top);
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < width; x++)
            canvas->numbers[(rows - 1 - y) * width + x] =
                om_board_cell(&game->board, x, y) ? STACK : 0;
    struct om_point cells[OM_PIECE_CELLS];
    om_pose_cells(&game->setup->forms, move, cells);
    for (int i = 0; i < OM_PIECE_CELLS; i++) {
        int index = (rows - 1 - cells[i].y) * width + cells[i].x;
        canvas->numbers[index] = MOVE;
        canvas->marks[index] = OM_MARK_ACCENT;
    }
    canvas->colors[STACK] = om_color_rgb(OM_GREY);
    canvas->colors[MOVE] = om_tetromino(move.piece)->color;
    return (struct om_picture){width, rows, canvas->numbers, canvas->marks, canvas->colors};
}

omino_status om_write_move_svg(FILE *file, const struct om_suggest_report *report,
                               omino_error *error)
{
    struct canvas canvas = {0};
    struct om_picture picture = draw_move(&report->advice, &canvas);
    omino_buffer *svg;
    OM_TRY(om_picture_render(&picture, "svg", &svg, error));
    fputs(svg->data, file);
    omino_buffer_free(svg);
    return OMINO_OK;
}

/* ---- Text ---- */

static void print_line(FILE *file, const struct om_advice *advice)
{
    struct om_game game = advice->line.start;
    fprintf(file, "\nIts line:\n  piece    x  y  spin  lines  attack  keys\n");
    for (size_t i = 0; i < advice->line.count; i++) {
        struct om_keys keys;
        int lines = follow_line(advice, i, &game, &keys);
        struct om_pose pose = game.last;
        fprintf(file, "  %c %-5s%3d%3d  %-4s%7d%8d  ", om_piece_letter(pose.piece),
                om_facing_name(pose.turns), pose.x, pose.y,
                pose.spin ? om_spin_name(pose.spin) : "", lines, game.clear.attack);
        om_print_keys(file, &keys);
        fputc('\n', file);
    }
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

static void print_candidate(FILE *file, const struct om_advice *advice,
                            const struct om_candidate *candidate)
{
    struct om_pose pose = candidate->placement;
    fprintf(file, "%c %c %-5s%3d%3d",
            om_same_cells(&advice->line.start.setup->forms, pose, advice->plan.placement) ? '>'
                                                                                          : ' ',
            om_piece_letter(pose.piece), om_facing_name(pose.turns), pose.x, pose.y);
    print_value(file, candidate->value, "loses");
    if (advice->agent.beam)
        print_value(file, candidate->value_ahead, "may lose");
    struct om_features features;
    bool measured = measure(advice, pose, &features);
    for (int i = 0; measured && i < OM_FEATURE_COUNT; i++)
        fprintf(file, "%7g", om_feature_value(&features, i));
    if (measured && advice->agent.weights.rich)
        fprintf(file, "%8.2f", value_of_rich_features(&advice->agent.weights, &features));
    fputc('\n', file);
}

static void print_table(FILE *file, const struct om_advice *advice, int most_listed)
{
    static const char *const headings[2][OM_FEATURE_COUNT] = {
        {"land", "eroded", "row", "column", "", "", "hole", "hole", "diver-"},
        {"height", "cells", "trans", "trans", "holes", "wells", "depth", "rows", "sity"}};
    int lead = advice->agent.beam ? 33 : 24;
    for (int line = !shows_features(advice); line < 2; line++) {
        fprintf(file, "\n%-*.*s", lead, lead, line ? "  piece    x  y    value    ahead" : "");
        for (int i = 0; shows_features(advice) && i < OM_FEATURE_COUNT; i++)
            fprintf(file, "%7s", headings[line][i]);
        if (advice->agent.weights.rich)
            fprintf(file, "%8s", line ? "value" : "rich");
    }
    fputc('\n', file);
    const struct om_candidate *listed[OM_MAX_PLACEMENTS];
    for (int i = 0, count = list_candidates(advice, most_listed, listed); i < count; i++)
        print_candidate(file, advice, listed[i]);
    if (advice->agent.method != &om_weighted_method)
        return;
    const struct om_weights *weights = &advice->agent.weights;
    fprintf(file, "%-*s", lead, "  weights");
    for (int i = 0; i < OM_FEATURE_COUNT; i++)
        fprintf(file, " %6.4g", om_real_weight(weights, i));
    fputc('\n', file);
}

void om_print_suggest(FILE *file, const struct om_suggest_report *report,
                      struct om_text_style style)
{
    const struct om_advice *advice = &report->advice;
    struct om_pose move = advice->plan.placement;
    struct canvas canvas = {0};
    struct om_picture picture = draw_move(advice, &canvas);
    picture.style = style;
    om_picture_print(&picture, file);
    fprintf(file,
            "\n%s puts the %c here, having weighed %d moves. The board as given is worth %g.\n",
            om_printable(report->agent_name).text, om_piece_letter(move.piece),
            advice->candidate_count, advice->utility);
    if (om_game_sticks_out(&advice->line.start, move))
        fputs("Every move sticks out of the board and loses.\n", file);
    if (move.spin)
        fprintf(file, "It is a %s %c-spin.\n", om_spin_name(move.spin),
                om_piece_letter(move.piece));
    if (advice->plan.keys.count) {
        fputs("Keys: ", file);
        om_print_keys(file, &advice->plan.keys);
        fputc('\n', file);
    }
    if (advice->line.count > 1)
        print_line(file, advice);
    if (report->most_listed)
        print_table(file, advice, report->most_listed);
    if (report->fumen)
        fprintf(file, "\n%s\n", report->fumen);
}
