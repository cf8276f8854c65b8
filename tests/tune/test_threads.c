#include "support/check.h"
#include "support/games.h"

#include "agent/evaluate.h"
#include "tune/study.h"

#include <math.h>

enum { CANDIDATES = 2, TRIALS = 20, TASKS = CANDIDATES * TRIALS };

/* Weights in another scale are the same agent, and a trial is that agent's game of that number. */
static void trials_on_any_thread_count_are_the_games_of_an_evaluation(void **state)
{
    (void)state;
    struct om_study study = {&om_lines_objective, setup_of(&om_simple_rules, 8, 20)};
    assert_ok(om_lines_objective.prepare(&study, NULL, NULL));
    study.schedule.seed = 7;
    const double weights[CANDIDATES][OM_FEATURE_COUNT] = {{-1, 1, -1, -1, -4, -1},
                                                          {-8, 8, -8, -8, -32, -8}};
    struct om_setup low = setup_of(&om_simple_rules, 8, 7);
    struct om_scorer *scorer = om_scorer_new(&low, om_cpu_level());
    struct om_agent agent;
    require(scorer && om_agent_named("dellacherie", &low, &agent));
    struct om_batch batch = {scorer, &agent, 1, .seed = 7, .first_game = 100, .max_pieces = 100000};
    for (uint32_t threads = 1; threads <= 4; threads += 3) {
        omino_run settings = OMINO_RUN_DEFAULTS;
        settings.threads = threads;
        struct om_run run;
        assert_ok(om_run_start(&run, &settings, INFINITY, NULL));
        int64_t scores[TASKS];
        struct om_trials trials = {(const double *)weights, CANDIDATES, TRIALS, 100, 7, scores};
        assert_ok(om_play_trials(&study, &trials, &run, NULL));
        for (int task = 0; task < TASKS; task++)
            assert_int_equal(scores[task], om_play_game(&batch, task / CANDIDATES, &run).lines);
    }
    free(scorer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trials_on_any_thread_count_are_the_games_of_an_evaluation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
