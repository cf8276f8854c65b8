/* The public API of games. */
#include "support/check.h"

#include "omino/game.h"

#include <math.h>

static const double dellacherie[] = {-1, 1, -1, -1, -4, -1};

static size_t choose_as_dellacherie(const omino_game *game, void *context)
{
    (void)context;
    omino_game *copy; /* copies on several threads share one count of users */
    if (omino_game_copy(game, &copy, NULL) != OMINO_OK)
        return SIZE_MAX;
    size_t best = 0;
    double best_value = -INFINITY;
    const omino_move *move;
    for (size_t i = 0; (move = omino_game_move(copy, i)); i++) {
        double value = 0;
        for (int f = 0; f <= OMINO_FEATURE_WELLS; f++)
            value += dellacherie[f] * move->features[f];
        if (!move->sticks_out && value > best_value) {
            best_value = value;
            best = i;
        }
    }
    omino_game_free(copy);
    return best;
}

static size_t choose_no_move(const omino_game *game, void *context)
{
    (void)context;
    return omino_game_view(game)->move_count;
}

static uint64_t lines_by_stepping(const omino_agent *agent, omino_game_options options, int games)
{
    uint64_t lines = 0;
    for (int i = 0; i < games; i++, options.number++) {
        omino_game *game;
        assert_ok(omino_game_new(&options, &game, NULL));
        for (size_t index; omino_agent_choose(agent, game, &index, NULL) == OMINO_OK;)
            assert_ok(omino_game_play(game, index, NULL));
        assert_int_equal(omino_game_view(game)->phase, OMINO_PHASE_LOST);
        lines += omino_game_view(game)->lines;
        omino_game_free(game);
    }
    return lines;
}

static void a_name_weights_and_a_function_play_the_same_games(void **state)
{
    (void)state;
    omino_agent *agents[3];
    assert_ok(omino_agent_read("dellacherie", &agents[0], NULL));
    assert_ok(omino_agent_from_weights(dellacherie, 6, &agents[1], NULL));
    assert_ok(omino_agent_from_function(choose_as_dellacherie, NULL, &agents[2], NULL));
    omino_game_options options = OMINO_GAME_DEFAULTS;
    omino_run run = OMINO_RUN_DEFAULTS;
    options.height = 6;
    options.number = 5;
    options.seed = run.seed = 9;
    for (int round = 0; round < 2; round++, options.rules = "tetrix") {
        uint64_t lines = lines_by_stepping(agents[2], options, 12);
        assert_true(lines > 0);
        assert_int_equal(lines_by_stepping(agents[0], options, 12), lines);
        for (int i = 0; i < 3; i++) {
            omino_evaluation result = OMINO_EVALUATION_DEFAULTS;
            run.threads = 1 + i;
            assert_ok(omino_evaluate(agents[i], &options, 12, 100000, &run, &result, NULL));
            assert_int_equal(result.lines, lines);
            assert_true(result.mean_lines == (double)lines / 12);
        }
    }
    for (int i = 0; i < 3; i++)
        omino_agent_free(agents[i]);
}

static void keys_step_a_game_and_a_copy_outlives_it(void **state)
{
    (void)state;
    omino_game_options options = OMINO_GAME_DEFAULTS;
    options.rules = "tetrix";
    options.board = "####...###";
    options.queue = "TI";
    omino_game *first, *game;
    assert_ok(omino_game_new(&options, &first, NULL));
    assert_ok(omino_game_copy(first, &game, NULL));
    omino_game_free(first);
    const omino_game_state *view = omino_game_view(game);
    assert_string_equal(view->pieces, "TI");
    assert_true(view->falling[0].x == 4 && view->falling[0].y == 18);
    int clearing_moves = 0;
    for (size_t i = 0; i < view->move_count; i++)
        clearing_moves += omino_game_move(game, i)->lines;
    assert_int_equal(clearing_moves, 1);
    assert_ok(omino_game_press(game, OMINO_KEY_DROP, NULL));
    assert_true(view->lines == 1 && view->columns[5] == 1 && view->columns[4] == 0);
    assert_string_equal(view->pieces, "I");
    assert_ok(omino_game_play(game, 0, NULL));
    assert_true(view->phase == OMINO_PHASE_QUEUE_ENDED && view->placed == 2);
    assert_null(omino_game_move(game, 0));
    omino_game_free(game);
}

static void misuse_is_refused(void **state)
{
    (void)state;
    omino_error error;
    omino_game *game;
    omino_agent *agent;
    omino_game_options options = OMINO_GAME_DEFAULTS;
    options.queue = "T?";
    assert_refused(omino_game_new(&options, &game, &error), &error, "is no piece");
    assert_null(game);
    assert_refused(omino_agent_read("no such agent", &agent, &error), &error, "the agents are");
    assert_refused(omino_agent_from_weights(dellacherie, 0, &agent, &error), &error, "0 weights");

    assert_ok(omino_game_new(NULL, &game, NULL));
    assert_refused(omino_game_press(game, OMINO_KEY_LEFT, &error), &error, "no key");
    assert_refused(omino_game_play(game, 34, &error), &error, "no move 34");
    assert_ok(omino_agent_read("tetrix8", &agent, NULL));
    size_t index;
    assert_refused(omino_agent_choose(agent, game, &index, &error), &error, "only under");
    omino_agent_free(agent);
    omino_game_free(game);

    omino_evaluation result = OMINO_EVALUATION_DEFAULTS;
    assert_ok(omino_agent_from_function(choose_no_move, NULL, &agent, NULL));
    assert_refused(omino_evaluate(agent, NULL, 8, 10, NULL, &result, &error), &error, "no move");
    assert_refused(omino_evaluate(agent, NULL, 0, 10, NULL, &result, &error), &error, "games");
    omino_agent_free(agent);
}

static void options_choose_the_rules_and_the_pieces(void **state)
{
    (void)state;
    omino_game_options options = OMINO_GAME_DEFAULTS;
    options.rules = "tetrio";
    options.deal = "TT";
    omino_game *game;
    assert_ok(omino_game_new(&options, &game, NULL));
    assert_string_equal(omino_game_view(game)->pieces, "TTTTTT");
    assert_ok(omino_game_press(game, OMINO_KEY_HALF, NULL));
    assert_int_equal(omino_game_view(game)->falling[1].y, 18);
    omino_game_free(game);

    omino_error error;
    options.rules = "guideline";
    assert_ok(omino_game_new(&options, &game, NULL));
    assert_refused(omino_game_press(game, OMINO_KEY_HALF, &error), &error, "no key");
    omino_game_free(game);
    options.randomizer = "history";
    assert_refused(omino_game_new(&options, &game, &error), &error, "no randomizer");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_weights_and_a_function_play_the_same_games),
        cmocka_unit_test(keys_step_a_game_and_a_copy_outlives_it),
        cmocka_unit_test(options_choose_the_rules_and_the_pieces),
        cmocka_unit_test(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
