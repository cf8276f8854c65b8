/* Solutions, covers, saves and previews, against searches that play every move of every queue. */
#include "support/check.h"
#include "support/clears.h"

#include "clear/steps.h"
#include "format/game/coverage.h"

#include <string.h>

enum { MOST_QUEUES = 128, MOST_SOLUTIONS = 512, MOST_LINES = 4, MOST_WIDTH = 10 };

static omino_coverage *read_question(const char *rows, const omino_clear_options *options)
{
    struct om_text board, queue;
    omino_coverage *coverage;
    assert_ok(om_text_from_bytes("board", rows, strlen(rows), NULL, &board, NULL));
    assert_ok(
        om_text_from_bytes("queue", options->queue, strlen(options->queue), NULL, &queue, NULL));
    assert_ok(om_ask_clears(&board, &queue, options, &coverage, NULL));
    om_text_free(&board);
    om_text_free(&queue);
    return coverage;
}

/* A random small question, and its answer. */
static omino_coverage *ask(omino_clear_options options, int round, struct om_random *random)
{
    static const char *const patterns[] = {"[IJLT]!,[OS]", "[JLOST]p3,[IZ]p2", "[IL][JL][OL][TL]I",
                                           "[TJO]!,[IL]", "[IJL]p2,[LTS]p2;J,[IJ],[ZT]p2"};
    int width = round % 2 ? MOST_WIDTH : 4 + (int)om_random_below(random, 3);
    options.lines = 3 + om_random_below(random, 2);
    int pieces = width * options.lines < 16 || round % 3 ? 3 : 4;
    struct om_board board = dig_board(width, (int)options.lines, 4 * pieces, random);
    char rows[MOST_LINES * (MOST_WIDTH + 1)], *at = rows;
    for (int y = (int)options.lines - 1; y >= 0; y--) {
        for (int x = 0; x < width; x++)
            *at++ = om_board_cell(&board, x, y) ? 'X' : '_';
        *at++ = y ? '/' : '\0';
    }
    options.queue = patterns[om_random_below(random, OM_LENGTH(patterns))];
    options.no_hold = !om_random_below(random, 5);
    options.hard_drop = !om_random_below(random, 6);
    options.hold = options.no_hold || om_random_below(random, 4) ? NULL : "L";
    options.save = om_random_below(random, 3) ? NULL : round % 4 < 2 ? "T" : "L";
    options.table = true;
    omino_run run = OMINO_RUN_DEFAULTS;
    run.threads = 1 + round % 3;
    omino_coverage *coverage = read_question(rows, &options);
    assert_ok(om_setup_init(&coverage->setup, rules_for(round / 6), width, 0, -1, NULL));
    assert_ok(om_answer_coverage(coverage, &run, NULL));
    require(coverage->survey.queues.count <= MOST_QUEUES);
    return coverage;
}

/* ---- A game that knows nothing of fields and stocks ---- */

struct naive_game {
    struct om_board board;
    int lines, held, next; /* `next` is the falling piece's place in the queue */
    uint8_t rows[MOST_LINES];
    uint64_t drawing[MOST_LINES * MOST_WIDTH]; /* for each cell, all the cells of its piece */
};

static bool lock(const struct om_setup *setup, struct naive_game *game, struct om_pose move)
{
    struct om_point cells[OM_PIECE_CELLS];
    uint64_t all = 0;
    om_pose_cells(&setup->forms, move, cells);
    for (int i = 0; i < OM_PIECE_CELLS; i++) {
        if (cells[i].y >= game->lines)
            return false;
        all |= UINT64_C(1) << (game->rows[cells[i].y] * MOST_WIDTH + cells[i].x);
    }
    for (uint64_t rest = all; rest; rest &= rest - 1)
        game->drawing[om_lowest_bit(rest)] = all;
    uint64_t full = om_board_lock(&game->board, om_form_of(&setup->forms, move), move.x, move.y);
    int kept = 0;
    for (int y = 0; y < game->lines; y++)
        if (!(full >> y & 1))
            game->rows[kept++] = game->rows[y];
    game->lines = kept;
    return true;
}

static struct naive_game start_game(const omino_coverage *coverage, om_queue queue)
{
    const struct om_pc_problem *problem = &coverage->survey.problem;
    bool is_held = problem->controls.starts_held;
    struct naive_game game = {problem->field.start.board, problem->field.start.lines,
                              is_held ? om_queue_first(queue) : -1, is_held};
    memcpy(game.rows, problem->field.start.rows, MOST_LINES);
    return game;
}

/* Gives the piece to play, or -1 if that is not possible. */
static int take_piece(const omino_coverage *coverage, om_queue queue, bool holds,
                      struct naive_game *game)
{
    queue = om_queue_start(queue, coverage->survey.queues.length);
    int piece = om_queue_at(queue, game->next++), held = game->held;
    if (!holds)
        return piece;
    game->held = piece;
    if (!coverage->survey.problem.controls.holds)
        return -1;
    return held < 0 ? om_queue_at(queue, game->next++) : held;
}

static bool saves(const omino_coverage *coverage, om_queue queue, const struct naive_game *game)
{
    bool is_left = coverage->saved == OM_NO_PIECE || game->held == coverage->saved;
    for (int i = OM_MIN(game->next, coverage->survey.queues.length); om_queue_at(queue, i) >= 0;
         i++)
        is_left |= om_queue_at(queue, i) == coverage->saved;
    return is_left;
}

/* ---- Solutions ---- */

struct naive_solutions {
    struct naive_game ends[MOST_SOLUTIONS];
    bool builds[MOST_SOLUTIONS][MOST_QUEUES];
    size_t count;
};

static size_t find_solution(const struct naive_solutions *found, const struct naive_game *end)
{
    size_t i = 0;
    while (i < found->count &&
           memcmp(found->ends[i].drawing, end->drawing, sizeof end->drawing) != 0)
        i++;
    return i;
}

static void play_every_way(const omino_coverage *coverage, size_t index,
                           const struct naive_game *game, struct naive_solutions *found)
{
    om_queue queue = coverage->survey.queues.items[index];
    if (!game->lines && saves(coverage, queue, game)) {
        size_t place = find_solution(found, game);
        require(place < MOST_SOLUTIONS);
        found->count += place == found->count;
        found->ends[place] = *game;
        found->builds[place][index] = true;
    }
    for (int holds = 0; game->lines && holds < 2; holds++) {
        struct naive_game chosen = *game;
        struct om_pose moves[OM_MAX_PIECE_PLACEMENTS];
        int piece = take_piece(coverage, queue, holds, &chosen);
        for (int i = piece < 0 ? 0
                               : naive_placements(&coverage->survey.problem.controls, &game->board,
                                                  piece, moves);
             i-- > 0;) {
            struct naive_game next = chosen;
            if (lock(&coverage->setup, &next, moves[i]))
                play_every_way(coverage, index, &next, found);
        }
    }
}

static void assert_keys_clear_the_board(const omino_coverage *coverage,
                                        const struct om_pc_layout *layout)
{
    const struct om_pc_problem *problem = &coverage->survey.problem;
    uint8_t pieces[OM_MAX_QUEUE];
    for (int i = 0; i < OM_MAX_QUEUE; i++)
        pieces[i] = om_queue_at(layout->queue, i) < 0 ? OM_PIECE_Z : om_queue_at(layout->queue, i);
    bool is_held = problem->controls.starts_held;
    struct om_game game;
    om_game_start(&game, &coverage->setup, &problem->field.start.board,
                  om_queue_dealer(pieces + is_held, OM_MAX_QUEUE - 1));
    game.hold = is_held ? *pieces : OM_NO_PIECE;
    struct om_pc_step steps[OM_MAX_LAID];
    om_list_steps(&problem->controls, layout, steps);
    for (const struct om_pc_step *step = steps; step < steps + layout->count; step++) {
        struct om_keys keys;
        om_find_step_keys(&coverage->setup, step, &keys);
        require(problem->controls.holds || !step->holds);
        require(!problem->controls.hard_drop || step->is_straight);
        if (step->holds)
            om_game_press(&game, OMINO_KEY_HOLD);
        for (int i = 0; i < keys.count; i++)
            om_game_press(&game, keys.keys[i]);
        assert_int_equal(game.last.piece, step->placement.piece);
        assert_int_equal(game.last.spin, step->placement.spin);
        assert_int_equal(om_bit_count(game.cleared_rows), step->lines);
    }
    assert_int_equal(om_stack_height(&game.board), 0);
}

static void assert_same_covers(const omino_coverage *coverage, const struct om_pc_layout *layout,
                               const struct naive_solutions *found)
{
    struct naive_game game = start_game(coverage, layout->queue);
    for (int i = 0; i < layout->count; i++)
        require(lock(&coverage->setup, &game, layout->placements[i]));
    size_t place = find_solution(found, &game), covers = 0;
    require(place < found->count);
    for (size_t i = 0; i < coverage->survey.queues.count; i++) {
        assert_int_equal(om_has_bit(layout->covered, i), found->builds[place][i]);
        covers += found->builds[place][i];
    }
    assert_int_equal(layout->covers, covers);
}

static void every_solution_is_listed_with_its_queues_and_keys(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    size_t solutions = 0;
    for (int round = 0; round < 96; round++) {
        omino_clear_options options = OMINO_CLEAR_DEFAULTS;
        options.list = round % 5 ? OMINO_ALL : MOST_SOLUTIONS;
        omino_coverage *coverage = ask(options, round, &random);
        const struct om_survey *survey = &coverage->survey;
        struct naive_solutions *found = calloc(1, sizeof *found);
        require(found);
        for (size_t i = 0; i < survey->queues.count; i++) {
            struct naive_game game = start_game(coverage, survey->queues.items[i]);
            play_every_way(coverage, i, &game, found);
            bool clears = false;
            for (size_t solution = 0; solution < found->count; solution++)
                clears |= found->builds[solution][i];
            assert_int_equal(survey->solves[i], clears);
        }
        assert_int_equal(survey->listed, found->count);
        for (size_t i = 0; i < survey->listed; i++) {
            assert_same_covers(coverage, &survey->layouts.items[i], found);
            assert_keys_clear_the_board(coverage, &survey->layouts.items[i]);
        }
        solutions += found->count;
        free(found);
        omino_coverage_free(coverage);
    }
    assert_in_range(solutions, 200, 5000);
}

/* ---- Previews ---- */

/* The queues that look alike so far. */
struct belief {
    om_queue queues[MOST_QUEUES];
    size_t count;
};

static size_t best_play(const omino_coverage *coverage, const struct naive_game *game,
                        const struct belief *belief, bool may_hold);

static size_t best_placement(const omino_coverage *coverage, const struct naive_game *game,
                             const struct belief *belief, int piece)
{
    struct om_pose moves[OM_MAX_PIECE_PLACEMENTS];
    size_t best = 0;
    for (int i = piece < 0 ? 0
                           : naive_placements(&coverage->survey.problem.controls, &game->board,
                                              piece, moves);
         i-- > 0;) {
        struct naive_game next = *game;
        size_t cleared =
            lock(&coverage->setup, &next, moves[i])
                ? best_play(coverage, &next, belief, coverage->survey.problem.controls.holds)
                : 0;
        best = OM_MAX(best, cleared);
    }
    return best;
}

static size_t best_move(const omino_coverage *coverage, const struct naive_game *game,
                        const struct belief *alike, bool may_hold)
{
    struct naive_game next = *game;
    int piece = take_piece(coverage, *alike->queues, false, &next);
    size_t best = best_placement(coverage, &next, alike, piece), after_hold = 0;
    next.held = piece;
    if (may_hold)
        after_hold = game->held < 0 ? best_play(coverage, &next, alike, false)
                                    : best_placement(coverage, &next, alike, game->held);
    return OM_MAX(best, after_hold);
}

/* How many of the queues the best play clears. */
static size_t best_play(const omino_coverage *coverage, const struct naive_game *game,
                        const struct belief *belief, bool may_hold)
{
    int seen = OM_MIN(game->next + 1 + coverage->survey.previews, coverage->survey.queues.length);
    size_t cleared = 0;
    for (size_t first = 0; first < belief->count;) {
        struct belief alike = {{belief->queues[first++]}, 1};
        while (game->lines && first < belief->count &&
               !om_queue_start(belief->queues[first] ^ *alike.queues, seen))
            alike.queues[alike.count++] = belief->queues[first++];
        cleared += game->lines ? best_move(coverage, game, &alike, may_hold)
                               : saves(coverage, *alike.queues, game);
    }
    return cleared;
}

static void the_best_play_with_few_previews_clears_as_many_queues(void **state)
{
    (void)state;
    struct om_random random = om_random_from(2);
    int hampered = 0;
    for (int round = 0; round < 96; round++) {
        omino_clear_options options = OMINO_CLEAR_DEFAULTS;
        struct om_random again = random;
        omino_coverage *seeing_all = ask(options, round, &again);
        options.preview = round % 5 < 2 ? 0 : round % 5 == 4 ? round / 5 % 4 + 2 : 1;
        options.list = OMINO_ALL;
        omino_coverage *coverage = ask(options, round, &random);
        const struct om_survey *survey = &coverage->survey;
        struct belief all = {.count = survey->queues.count};
        memcpy(all.queues, survey->queues.items, all.count * sizeof *all.queues);
        struct naive_game game = start_game(coverage, *all.queues);
        assert_int_equal(survey->solved,
                         best_play(coverage, &game, &all, survey->problem.controls.holds));
        for (size_t i = 0; i < all.count; i++)
            require(seeing_all->survey.solves[i] || !survey->solves[i]);
        for (size_t i = 0; i < survey->listed; i++)
            assert_keys_clear_the_board(coverage, &survey->layouts.items[i]);
        hampered += survey->solved < seeing_all->survey.solved;
        omino_coverage_free(seeing_all);
        omino_coverage_free(coverage);
    }
    assert_in_range(hampered, 10, 90);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_solution_is_listed_with_its_queues_and_keys),
        cmocka_unit_test(the_best_play_with_few_previews_clears_as_many_queues)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
