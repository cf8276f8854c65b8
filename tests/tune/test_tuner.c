/* The optimiser on problems whose answers are known. */
#include "support/check.h"

#include "base/error.h"
#include "base/powers.h"
#include "tune/tuner.h"

#include <math.h>

enum { COUNT = 4 };

static const double optimum[COUNT] = {3, -2, 0.5, 1};

/* A narrow valley that lies askew to the axes, under noise that no two candidates share. */
static omino_status valley(const void *context, const struct om_trials *trials, struct om_run *run,
                           omino_error *error)
{
    (void)context, (void)run, (void)error;
    for (size_t task = 0; task < trials->candidates * trials->count; task++) {
        const double *weights = trials->weights + task % trials->candidates * COUNT;
        double squares = 0, sum = 0;
        for (int i = 0; i < COUNT; i++) {
            squares += pow(weights[i] - optimum[i], 2);
            sum += weights[i] - optimum[i];
        }
        struct om_random random = om_random_for_task(trials->first, task);
        trials->scores[task] =
            llround(-1000 * (squares + 30 * sum * sum)) + om_random_below(&random, 500);
    }
    return OMINO_OK;
}

static struct om_schedule small_schedule(void)
{
    return (struct om_schedule){.space = {COUNT, .unit = {1, 1, 1, 1}},
                                .first_step = 1,
                                .last_step = 0.3,
                                .seed = 1,
                                .population = 32,
                                .trials = 2,
                                .most_trials = 4};
}

static void advance(struct om_tuner *tuner, om_trials_fn *run_trials, void *context,
                    int generations)
{
    struct om_run run;
    assert_ok(om_run_start(&run, NULL, INFINITY, NULL));
    for (int i = 0; i < generations; i++)
        assert_ok(om_tuner_advance(tuner, run_trials, context, &run, NULL));
}

static void finds_the_bottom_of_a_noisy_valley(void **state)
{
    (void)state;
    struct om_schedule schedule = small_schedule();
    struct om_tuner tuner;
    om_tuner_start(&tuner, &schedule);
    advance(&tuner, valley, NULL, 80);
    for (int i = 0; i < COUNT; i++)
        assert_true(fabs(tuner.answer[i] - optimum[i]) < 0.08);
    double across = 0; /* the variance of samples across the valley, which starts at 1 */
    for (int j = 0; j < COUNT; j++) {
        double sum = 0;
        for (int i = 0; i < COUNT; i++)
            sum += tuner.strategy.shape[i][j];
        across += sum * sum / COUNT;
    }
    assert_true(across < 0.1);
    om_tuner_free(&tuner);
}

struct log {
    struct om_trials batches[4];
    double first_weights[4][32];
    int count, abort_at;
};

/* The score is the first weight, at every level. */
static omino_status record(const void *context, const struct om_trials *trials, struct om_run *run,
                           omino_error *error)
{
    (void)error;
    struct log *log = (struct log *)context;
    int batch = log->count++ % 4;
    log->batches[batch] = *trials;
    for (size_t task = 0; task < trials->candidates * trials->count; task++) {
        size_t candidate = task % trials->candidates;
        log->first_weights[batch][candidate] = trials->weights[candidate * COUNT];
        trials->scores[task] = llround(1e6 * trials->weights[candidate * COUNT]);
    }
    if (log->count == log->abort_at)
        atomic_store(&run->abort, OM_CANCELLED);
    return OMINO_OK;
}

static void the_leaders_race_on_in_fresh_trials(void **state)
{
    (void)state;
    struct om_schedule schedule = small_schedule();
    struct om_tuner tuner;
    struct log log = {0};
    om_tuner_start(&tuner, &schedule);
    advance(&tuner, record, &log, 1);
    const size_t candidates[] = {32, 16, 8, 1}, counts[] = {2, 2, 4, 16};
    uint64_t unused = UINT64_C(1) << 32, taken = 0;
    for (int i = 0; i < 4; i++) {
        assert_int_equal(log.batches[i].candidates, candidates[i]);
        assert_int_equal(log.batches[i].count, counts[i]);
        assert_true(log.batches[i].first >= unused);
        unused = log.batches[i].first + counts[i];
        taken += candidates[i] * counts[i];
    }
    assert_int_equal(om_trials_taken(&schedule, &tuner.curve[0]), taken);
    for (int finalist = 0; finalist < 8; finalist++) {
        int better = 0;
        for (int i = 0; i < 32; i++)
            better += log.first_weights[0][i] > log.first_weights[2][finalist];
        assert_int_equal(better, finalist);
    }
    om_tuner_free(&tuner);
}

static void stages_raise_the_level_and_then_the_trials(void **state)
{
    (void)state;
    for (int affordable = 0; affordable < 2; affordable++) {
        struct om_schedule schedule = small_schedule();
        schedule.first_level = 6;
        schedule.last_level = 7;
        schedule.rise_below = affordable ? INFINITY : 0;
        struct om_tuner tuner;
        om_tuner_start(&tuner, &schedule);
        advance(&tuner, record, &(struct log){0}, 70);
        const int trials[2][5] = {{2, 3, 4, 4, 4}, {2, 2, 3, 4, 4}};
        for (int i = 0; i < 70; i++) {
            assert_int_equal(tuner.curve[i].level, 6 + (affordable && i >= 14));
            assert_int_equal(tuner.curve[i].trials, trials[affordable][i / 14]);
        }
        om_tuner_free(&tuner);
    }
}

static void an_aborted_generation_leaves_no_trace(void **state)
{
    (void)state;
    for (int abort_at = 1; abort_at <= 4; abort_at++) {
        struct om_schedule schedule = small_schedule();
        struct om_tuner whole, broken;
        om_tuner_start(&whole, &schedule);
        om_tuner_start(&broken, &schedule);
        advance(&broken, record, &(struct log){.abort_at = abort_at}, 1);
        assert_int_equal(broken.generations, 0);
        advance(&whole, valley, NULL, 2);
        advance(&broken, valley, NULL, 2);
        assert_memory_equal(whole.answer, broken.answer, sizeof whole.answer);
        om_tuner_free(&whole);
        om_tuner_free(&broken);
    }
}

/* A score that grows with a weight would otherwise carry it off to infinity. */
static void proportional_weights_keep_their_size(void **state)
{
    (void)state;
    struct om_schedule schedule = small_schedule();
    schedule.space.proportional = true;
    schedule.space.unit[0] = 5;
    struct om_tuner tuner;
    om_tuner_start(&tuner, &schedule);
    advance(&tuner, record, &(struct log){0}, 3000);
    assert_true(fabs(tuner.answer[0] - 5 * sqrt(COUNT)) < 0.2);
    om_tuner_free(&tuner);
}

static void powers_agree_with_libm(void **state)
{
    (void)state;
    for (int i = -100000; i <= 100000; i += 7) {
        double x = i / 100.0;
        assert_true(fabs(om_exp2(x) / exp2(x) - 1) < 1e-6);
        assert_true(fabs(om_log2(exp2(x)) - x) < 1e-6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_bottom_of_a_noisy_valley),
        cmocka_unit_test(the_leaders_race_on_in_fresh_trials),
        cmocka_unit_test(stages_raise_the_level_and_then_the_trials),
        cmocka_unit_test(an_aborted_generation_leaves_no_trace),
        cmocka_unit_test(proportional_weights_keep_their_size),
        cmocka_unit_test(powers_agree_with_libm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
