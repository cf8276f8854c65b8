#include "command.h"
#include "games.h"
#include "report.h"

#include "base/run.h"
#include "format/picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_LISTED = 5, ROWS_ABOVE_STACK = 2 };

struct advice {
    const char *agent_name;
    struct om_agent agent;
    const struct om_scorer *scorer;
    struct om_game game;
    struct om_plan plan;
    struct om_candidate candidates[OM_MAX_PLACEMENTS];
    int candidate_count; /* as the agent weighed them, repeats included */
    int listed;          /* at the front of `candidates`, without repeats */
    double utility, seconds;
};

static bool same_place(const struct advice *advice, struct om_pose a, struct om_pose b)
{
    return om_same_cells(&advice->game.setup->forms, a, b);
}

static void think(struct advice *advice, int most_listed)
{
    const struct om_method *method = advice->agent.method;
    double started = om_clock();
    method->plan(&advice->agent, advice->scorer, &advice->game, &advice->plan);
    advice->seconds = om_clock() - started;
    advice->utility = method->utility(&advice->agent, advice->scorer, &advice->game);
    advice->candidate_count =
        method->rank(&advice->agent, advice->scorer, &advice->game, advice->candidates);
    if (advice->agent.nodes && !advice->candidate_count)
        cli_fail("out of memory");
    for (int i = 0; i < advice->candidate_count && advice->listed < most_listed; i++) {
        bool repeated = false;
        for (int j = 0; j < advice->listed; j++)
            repeated |= same_place(advice, advice->candidates[i].placement,
                                   advice->candidates[j].placement);
        if (!repeated)
            advice->candidates[advice->listed++] = advice->candidates[i];
    }
}

/* The versus agent has terms of its own. */
static bool shows_features(const struct advice *advice)
{
    return !advice->agent.nodes;
}

/* False for a placement that sticks out, which has none. */
static bool measure(const struct advice *advice, struct om_pose placement,
                    struct om_features *features)
{
    if (!shows_features(advice))
        return false;
    int32_t score;
    om_score(advice->scorer, &advice->game.board, &placement, 1, &advice->agent.weights, &score,
             features);
    return score != OM_LOST_SCORE;
}

/* ---- JSON ---- */

static void print_json_placement(const struct advice *advice, struct om_pose placement,
                                 struct om_json *json)
{
    struct om_point cells[OM_PIECE_CELLS];
    om_pose_cells(&advice->game.setup->forms, placement, cells);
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

static void print_json_candidate(const struct advice *advice, const struct om_candidate *candidate,
                                 struct om_json *json)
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

static void print_json(const struct cli_call *call, const struct advice *advice)
{
    struct om_json json = cli_json_begin(call);
    cli_json_setup(advice->game.setup, &json);
    om_json_string(&json, "agent", advice->agent_name);
    om_json_string(&json, "queue", cli_text(call, "queue", NULL));
    om_json_string(&json, "board", cli_text(call, "board", NULL));
    om_json_string(&json, "hold", cli_text(call, "hold", NULL));
    om_json_array(&json, "keys");
    for (int i = 0; i < advice->plan.keys.count; i++)
        om_json_string(&json, NULL, om_key_name(advice->plan.keys.keys[i]));
    om_json_end(&json);
    print_json_placement(advice, advice->plan.placement, &json);
    om_json_real(&json, "utility", advice->utility);
    om_json_integer(&json, "candidates", advice->candidate_count);
    om_json_bool(&json, "lookahead", advice->agent.beam > 0);
    om_json_array(&json, "ranking");
    for (int i = 0; i < advice->listed; i++)
        print_json_candidate(advice, &advice->candidates[i], &json);
    om_json_end(&json);
    om_json_seconds(&json, advice->seconds);
    om_json_end(&json);
}

/* ---- Text ---- */

static void draw_move(const struct advice *advice)
{
    enum { STACK = 1, MOVE, CELLS = OM_MAX_BOARD_WIDTH * (OM_MAX_BOARD_HEIGHT + OM_PIECE_CELLS) };
    const struct om_game *game = &advice->game;
    struct om_pose move = advice->plan.placement;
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
    om_picture_print(&(struct om_picture){width, rows, numbers, marks, colors}, stdout,
                     cli_wants_color(stdout));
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

static void print_candidate(const struct advice *advice, const struct om_candidate *candidate)
{
    struct om_pose pose = candidate->placement;
    printf("%c %c %-5s%3d%3d", same_place(advice, pose, advice->plan.placement) ? '>' : ' ',
           om_piece_letter(pose.piece), om_facing_name(pose.turns), pose.x, pose.y);
    print_value(candidate->value, "loses");
    if (advice->agent.beam)
        print_value(candidate->value_ahead, "may lose");
    struct om_features features;
    bool measured = measure(advice, pose, &features);
    for (int i = 0; measured && i < OM_FEATURE_COUNT; i++)
        printf("%7g", om_feature_value(&features, i));
    if (measured && advice->agent.weights.rich)
        printf("%8.2f", value_of_rich_features(&advice->agent.weights, &features));
    putchar('\n');
}

static void print_table(const struct advice *advice)
{
    static const char *const headings[2][OM_FEATURE_COUNT] = {
        {"land", "eroded", "row", "column", "", "", "hole", "hole", "diver-"},
        {"height", "cells", "trans", "trans", "holes", "wells", "depth", "rows", "sity"}};
    int lead = advice->agent.beam ? 33 : 24;
    for (int line = !shows_features(advice); line < 2; line++) {
        printf("\n%-*.*s", lead, lead, line ? "  piece    x  y    value    ahead" : "");
        for (int i = 0; shows_features(advice) && i < OM_FEATURE_COUNT; i++)
            printf("%7s", headings[line][i]);
        if (advice->agent.weights.rich)
            printf("%8s", line ? "value" : "rich");
    }
    putchar('\n');
    for (int i = 0; i < advice->listed; i++)
        print_candidate(advice, &advice->candidates[i]);
    if (advice->agent.method != &om_weighted_method)
        return;
    const struct om_weights *weights = &advice->agent.weights;
    printf("%-*s", lead, "  weights");
    for (int i = 0; i < OM_FEATURE_COUNT; i++)
        printf(" %6.4g", om_real_weight(weights, i));
    putchar('\n');
}

static void print_text(const struct advice *advice)
{
    draw_move(advice);
    printf("\n%s puts the %c here, having weighed %d moves. The board as given is worth %g.\n",
           cli_printable(advice->agent_name).text, om_piece_letter(advice->plan.placement.piece),
           advice->candidate_count, advice->utility);
    if (om_game_sticks_out(&advice->game, advice->plan.placement))
        puts("Every move sticks out of the board and loses.");
    if (advice->plan.placement.spin)
        printf("It is a %s T-spin.\n", om_spin_name(advice->plan.placement.spin));
    print_keys(&advice->plan.keys);
    if (advice->listed)
        print_table(advice);
}

static int run_suggest(struct cli_call *call)
{
    struct om_setup setup = cli_read_setup(call, NULL);
    struct om_board board = cli_read_board(call, &setup);
    int hold = cli_read_hold(call, setup.rules);
    if (!cli_flag(call, "queue"))
        cli_fail("suggest needs --queue, with the falling piece first, such as --queue TI");
    int most_listed = (int)cli_count(call, "list", DEFAULT_LISTED, 0, OM_MAX_PLACEMENTS);
    struct advice advice = {.agent_name = cli_text(call, "agent", "best")};
    advice.agent = cli_read_agent(advice.agent_name, &setup);
    size_t length;
    uint8_t *queue = cli_read_queue(call, "queue", &length);
    struct om_scorer *scorer = cli_new_scorer(&setup);
    advice.scorer = scorer;
    om_game_start(&advice.game, &scorer->setup, &board, om_queue_dealer(queue, length));
    advice.game.hold = hold;
    bool can_move = advice.game.phase == OMINO_PLAYING;
    if (can_move) {
        think(&advice, most_listed);
        if (call->json)
            print_json(call, &advice);
        else
            print_text(&advice);
    } else {
        cli_complain("the game is over: the %c has no room to spawn", om_piece_letter(queue[0]));
    }
    free(scorer);
    free(queue);
    return can_move ? CLI_DONE : CLI_NO;
}

static const struct cli_option options[] = {
    {"rules", "R", CLI_RULES_NAMES},
    {"queue", "LETTERS", "the falling piece, and then those that follow"},
    CLI_BOARD_OPTIONS,
    {"agent", "A", CLI_AGENT_NAMES " or a weights file"},
    CLI_GAME_OPTIONS,
    {"hold", "P", "the piece on hold, under guideline"},
    {"list", "N", "how many of the best moves to list (default 5)"},
    {NULL},
};

const struct cli_command cli_suggest_command = {
    .name = "suggest",
    .job = CLI_GAMES,
    .rank = 1,
    .summary = "show an agent's move on a board, and why",
    .description =
        "Draws the chosen move, gives its keys, and lists the best moves with their features.\n"
        "A board's rows go from the top down to the floor. In the list, x and y are the bottom\n"
        "left of the piece, from 0; 'ahead' is a move's value after the next piece too.\n",
    .examples =
        "  omino suggest --rules tetrix --board '####...###' --queue TI\n"
        "  omino suggest --rules guideline --board 'v115@bhD8CeC8JeAgH' --queue SZLOI --hold T\n"
        "  omino suggest --rules simple --agent dt10 --size 10x10 --board stack.txt --queue S\n",
    .options = options,
    .run = run_suggest,
};
