/* The calls of omino/research.h, as a C program makes them. */
#include "omino/omino.h"
#include "support/check.h"

#include <math.h>
#include <string.h>

enum { GAMES = 300 }; /* more than one call scores at once */

static const double dellacherie[] = {-1, 1, -1, -1, -4, -1};
static omino_error error;

static omino_game_options small_game(const char *rules)
{
    omino_game_options game = OMINO_GAME_DEFAULTS;
    game.rules = rules;
    game.width = game.height = 6;
    return game;
}

/* A tenth of the weights, so that the sums are rounded. The context counts down the calls. */
static bool score_linearly(const omino_afterstates *batch, void *calls_left)
{
    for (size_t move = 0; move < batch->count; move++) {
        batch->scores[move] = 0;
        for (int i = 0; i < 6; i++)
            batch->scores[move] +=
                dellacherie[i] / 10 * batch->features[move * OMINO_RICH_FEATURES + i];
    }
    return !calls_left || --*(int *)calls_left > 0;
}

static bool score_nan(const omino_afterstates *batch, void *context)
{
    score_linearly(batch, context);
    batch->scores[batch->count - 1] = NAN;
    return true;
}

static void assert_report_has(const omino_game_report *report, const char *format,
                              const char *words)
{
    omino_buffer *text;
    assert_ok(omino_game_report_render(report, format, &text, NULL));
    assert_non_null(strstr(text->data, words));
    omino_buffer_free(text);
}

static void scoring_plays_the_games_of_its_weights_on_any_threads(void **state)
{
    (void)state;
    omino_agent *agents[2];
    assert_ok(omino_agent_read("dellacherie", &agents[0], NULL));
    assert_ok(omino_agent_from_scoring(score_linearly, NULL, &agents[1], NULL));
    omino_compare_options options = OMINO_COMPARE_DEFAULTS;
    options.games = GAMES;
    options.max_pieces = 20;
    omino_run run = OMINO_RUN_DEFAULTS;
    for (run.threads = 1; run.threads <= 3; run.threads++) {
        omino_game_options game =
            small_game(omino_builtin_name(OMINO_BUILTIN_RULES, (int)run.threads - 1));
        omino_game_report *report;
        int64_t rows[2][GAMES][6];
        assert_ok(omino_compare((const omino_agent *const *)agents, 2, &game, &options, &run,
                                &report, NULL));
        for (size_t agent = 0; agent < 2; agent++)
            assert_int_equal(omino_game_report_games(report, agent, rows[agent], GAMES), GAMES);
        assert_memory_equal(rows[0], rows[1], sizeof rows[0]);
        assert_int_equal(omino_game_report_games(report, 2, NULL, 0), 0);
        assert_report_has(report, "txt", "agent 2 clears 0.0");
        omino_game_report_free(report);
    }
    omino_agent_free(agents[0]);
    omino_agent_free(agents[1]);
}

static void scoring_may_end_an_evaluation_and_nan_fails_it(void **state)
{
    (void)state;
    int calls = 4;
    omino_agent *agent;
    omino_evaluation result = OMINO_EVALUATION_DEFAULTS;
    assert_ok(omino_agent_from_scoring(score_linearly, &calls, &agent, NULL));
    assert_ok(omino_evaluate(agent, NULL, 5, 100, NULL, &result, NULL));
    assert_int_equal(result.unfinished, 5);
    assert_int_equal(result.pieces, 15);
    omino_agent_free(agent);
    assert_ok(omino_agent_from_scoring(score_nan, NULL, &agent, NULL));
    assert_refused(omino_evaluate(agent, NULL, 5, 100, NULL, &result, &error), &error, "in game 4");
    omino_game_report *report;
    assert_refused(omino_suggest(agent, NULL, NULL, NULL, &report, &error), &error, "a function");
    omino_agent_free(agent);
}

static void a_suggestion_borrows_nothing(void **state)
{
    (void)state;
    omino_agent *agent;
    assert_ok(omino_agent_from_named_weights((const char *[]){"holes"}, &(double){-1}, 1, 0, 0,
                                             &agent, NULL));
    char queue[] = "I", name[] = "mine";
    omino_game_options game = OMINO_GAME_DEFAULTS;
    game.queue = queue;
    omino_suggest_options options = OMINO_SUGGEST_DEFAULTS;
    options.name = name;
    options.fumen = true;
    omino_game_report *report;
    assert_ok(omino_suggest(agent, &game, &options, NULL, &report, NULL));
    omino_agent_free(agent);
    *queue = *name = '\0';
    assert_report_has(report, "txt", "mine puts the I here");
    assert_report_has(report, "json", "v115@");
    assert_report_has(report, "svg", "<svg");
    omino_buffer *text;
    assert_refused(omino_game_report_render(report, "csv", &text, &error), &error,
                   "json, txt, svg");
    assert_int_equal(omino_game_report_games(report, 0, NULL, 0), 0);
    omino_game_report_free(report);
}

static bool stop_after_two(const omino_game_report *so_far, void *heard)
{
    assert_report_has(so_far, "weights", "\"holes\"");
    return ++*(int *)heard < 2;
}

static void tuning_tells_of_each_generation(void **state)
{
    (void)state;
    int heard = 0;
    omino_game_options game = small_game("simple");
    omino_tune_options options = OMINO_TUNE_DEFAULTS;
    options.on_generation = stop_after_two;
    options.context = &heard;
    omino_game_report *report;
    assert_ok(omino_tune(&game, &options, NULL, &report, NULL));
    assert_report_has(report, "txt", "generation 2:");
    assert_report_has(report, "json", "\"interrupt\"");
    omino_game_report_free(report);
    game.queue = "T";
    assert_refused(omino_tune(&game, &options, NULL, &report, &error), &error, "takes no");
    assert_null(report);
}

static void perft_takes_the_width_of_its_board(void **state)
{
    (void)state;
    omino_game_options game = OMINO_GAME_DEFAULTS;
    game.rules = "guideline";
    game.queue = "O";
    game.board = "#.....";
    uint64_t nodes;
    assert_ok(omino_perft(&game, 0, NULL, &nodes, NULL));
    assert_int_equal(nodes, 5);
}

static void null_is_refused_by_name(void **state)
{
    (void)state;
    omino_game_report *report;
    omino_agent *agent;
    omino_buffer *text;
    float features[OMINO_RICH_FEATURES];
    assert_refused(omino_compare(NULL, 1, NULL, NULL, NULL, &report, &error), &error, "`agents`");
    assert_refused(
        omino_compare((const omino_agent *[]){NULL}, 1, NULL, NULL, NULL, &report, &error), &error,
        "agent 1 is NULL");
    assert_refused(omino_suggest(NULL, NULL, NULL, NULL, &report, &error), &error, "`agent`");
    assert_refused(omino_tune(NULL, NULL, NULL, NULL, &error), &error, "`out`");
    assert_refused(omino_perft(NULL, 0, NULL, NULL, &error), &error, "`nodes`");
    assert_refused(omino_rules_render(NULL, NULL, &error), &error, "`out`");
    assert_refused(omino_game_report_render(NULL, "txt", &text, &error), &error, "`report`");
    assert_refused(omino_board_features(NULL, 1, 4, 4, features, &error), &error, "`boards`");
    assert_refused(omino_game_features(NULL, features, &error), &error, "`game`");
    assert_refused(omino_agent_weights(NULL, NULL, &error), &error, "`agent`");
    assert_refused(omino_agent_from_scoring(NULL, NULL, &agent, &error), &error, "`score`");
    assert_refused(omino_agent_from_named_weights(NULL, dellacherie, 1, 0, 0, &agent, &error),
                   &error, "`names`");
    assert_int_equal(omino_game_report_games(NULL, 0, NULL, 0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scoring_plays_the_games_of_its_weights_on_any_threads),
        cmocka_unit_test(scoring_may_end_an_evaluation_and_nan_fails_it),
        cmocka_unit_test(a_suggestion_borrows_nothing),
        cmocka_unit_test(tuning_tells_of_each_generation),
        cmocka_unit_test(perft_takes_the_width_of_its_board),
        cmocka_unit_test(null_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
