#include "games/suggest_report.h"

#include "games/words.h"
#include "report.h"

#include "format/picture/picture.h"
#include "game/paint.h"

#include <math.h>

enum { ROWS_ABOVE_STACK = 2 };

/* The versus agent has terms of its own. */
static bool shows_features(const struct suggest_job *job)
{
    return !job->agent.nodes;
}

/* False for a placement that sticks out, which has none. */
static bool measure(const struct suggest_job *job, struct om_pose placement,
                    struct om_features *features)
{
    if (!shows_features(job))
        return false;
    int32_t score;
    om_score(job->scorer, &job->game.board, &placement, 1, &job->agent.weights, &score, features);
    return score != OM_LOST_SCORE;
}

/* ---- JSON ---- */

static void print_json_placement(const struct suggest_job *job, struct om_pose placement,
                                 struct om_json *json)
{
    struct om_point cells[OM_PIECE_CELLS];
    om_pose_cells(&job->game.setup->forms, placement, cells);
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

static void print_json_candidate(const struct suggest_job *job,
                                 const struct om_candidate *candidate, struct om_json *json)
{
    om_json_object(json, NULL);
    print_json_placement(job, candidate->placement, json);
    om_json_real(json, "value", candidate->value);
    om_json_real(json, "value_ahead", candidate->value_ahead);
    struct om_features features;
    bool measured = measure(job, candidate->placement, &features);
    om_json_object(json, "features");
    for (int i = 0; shows_features(job) && i < om_measured_features(&job->agent.weights); i++)
        om_json_real(json, om_feature_name(i), measured ? om_feature_value(&features, i) : NAN);
    om_json_end(json);
    om_json_end(json);
}

void suggest_print_json(const struct cli_call *call, const struct suggest_job *job)
{
    struct om_json json = cli_json_begin(call);
    cli_json_setup(job->game.setup, &json);
    om_json_string(&json, "agent", job->agent_name);
    om_json_string(&json, "queue", job->queue);
    cli_json_board(call, cli_text(call, "board", NULL), &json);
    om_json_string(&json, "hold", cli_text(call, "hold", NULL));
    om_json_array(&json, "keys");
    for (int i = 0; i < job->plan.keys.count; i++)
        om_json_string(&json, NULL, om_key_name(job->plan.keys.keys[i]));
    om_json_end(&json);
    bool has_move = job->game.phase == OMINO_PHASE_PLAYING;
    if (has_move) {
        print_json_placement(job, job->plan.placement, &json);
    } else {
        om_json_string(&json, "cells", NULL);
        om_json_string(&json, "piece", NULL);
        om_json_string(&json, "spin", NULL);
    }
    om_json_real(&json, "utility", has_move ? job->utility : NAN);
    om_json_integer(&json, "candidates", job->candidate_count);
    cli_json_search(&job->agent, &json);
    om_json_array(&json, "ranking");
    for (int i = 0; i < job->listed; i++)
        print_json_candidate(job, &job->candidates[i], &json);
    om_json_end(&json);
    om_json_seconds(&json, job->seconds);
    om_json_end(&json);
}

/* ---- Text ---- */

static void draw_move(const struct suggest_job *job)
{
    enum { STACK = 1, MOVE, CELLS = OM_MAX_BOARD_WIDTH * (OM_MAX_BOARD_HEIGHT + OM_PIECE_CELLS) };
    const struct om_game *game = &job->game;
    struct om_pose move = job->plan.placement;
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
    om_picture_print(
        &(struct om_picture){width, rows, numbers, marks, colors, .style = cli_text_style()},
        stdout);
}

static void print_keys(const struct om_keys *keys)
{
    for (int i = 0, run; i < keys->count; i += run) {
        for (run = 1; i + run < keys->count && keys->keys[i + run] == keys->keys[i];)
            run++;
        printf("%s%s", i ? ", " : "Keys: ", om_key_name(keys->keys[i]));
        if (run > 1)
            printf(" x%d", run);
    }
    if (keys->count)
        putchar('\n');
}

static void print_value(double value, const char *if_lost)
{
    if (isfinite(value))
        printf("%9.2f", value);
    else
        printf("%9s", isnan(value) ? "-" : if_lost);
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

static void print_candidate(const struct suggest_job *job, const struct om_candidate *candidate)
{
    struct om_pose pose = candidate->placement;
    printf("%c %c %-5s%3d%3d",
           om_same_cells(&job->game.setup->forms, pose, job->plan.placement) ? '>' : ' ',
           om_piece_letter(pose.piece), om_facing_name(pose.turns), pose.x, pose.y);
    print_value(candidate->value, "loses");
    if (job->agent.beam)
        print_value(candidate->value_ahead, "may lose");
    struct om_features features;
    bool measured = measure(job, pose, &features);
    for (int i = 0; measured && i < OM_FEATURE_COUNT; i++)
        printf("%7g", om_feature_value(&features, i));
    if (measured && job->agent.weights.rich)
        printf("%8.2f", value_of_rich_features(&job->agent.weights, &features));
    putchar('\n');
}

static void print_table(const struct suggest_job *job)
{
    static const char *const headings[2][OM_FEATURE_COUNT] = {
        {"land", "eroded", "row", "column", "", "", "hole", "hole", "diver-"},
        {"height", "cells", "trans", "trans", "holes", "wells", "depth", "rows", "sity"}};
    int lead = job->agent.beam ? 33 : 24;
    for (int line = !shows_features(job); line < 2; line++) {
        printf("\n%-*.*s", lead, lead, line ? "  piece    x  y    value    ahead" : "");
        for (int i = 0; shows_features(job) && i < OM_FEATURE_COUNT; i++)
            printf("%7s", headings[line][i]);
        if (job->agent.weights.rich)
            printf("%8s", line ? "value" : "rich");
    }
    putchar('\n');
    for (int i = 0; i < job->listed; i++)
        print_candidate(job, &job->candidates[i]);
    if (job->agent.method != &om_weighted_method)
        return;
    const struct om_weights *weights = &job->agent.weights;
    printf("%-*s", lead, "  weights");
    for (int i = 0; i < OM_FEATURE_COUNT; i++)
        printf(" %6.4g", om_real_weight(weights, i));
    putchar('\n');
}

void suggest_print_text(const struct suggest_job *job)
{
    draw_move(job);
    printf("\n%s puts the %c here, having weighed %d moves. The board as given is worth %g.\n",
           cli_printable(job->agent_name).text, om_piece_letter(job->plan.placement.piece),
           job->candidate_count, job->utility);
    if (om_game_sticks_out(&job->game, job->plan.placement))
        puts("Every move sticks out of the board and loses.");
    if (job->plan.placement.spin)
        printf("It is a %s T-spin.\n", om_spin_name(job->plan.placement.spin));
    print_keys(&job->plan.keys);
    if (job->listed)
        print_table(job);
}
