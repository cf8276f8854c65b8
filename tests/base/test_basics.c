#include "support/check.h"

#include "base/memory.h"
#include "base/options.h"
#include "base/random.h"
#include "base/run.h"

#include <math.h>

static void sizes_that_overflow_are_refused(void **state)
{
    (void)state;
    assert_null(om_allocate(SIZE_MAX / 2, 4));
    struct om_pool pool = {0};
    assert_null(om_pool_allocate(&pool, SIZE_MAX / 2, 4));
    assert_true(pool.failed);
    om_pool_release(&pool);
    int *items = NULL;
    size_t capacity = 0;
    assert_false(om_grow(&items, &capacity, SIZE_MAX / 2, sizeof *items));
    assert_int_equal(capacity, 0);
}

static void a_growing_array_keeps_its_items(void **state)
{
    (void)state;
    int *items = NULL;
    size_t capacity = 0;
    for (int i = 0; i < 1000; i++) {
        require(OM_RESERVE(items, capacity, i + 1) && items);
        items[i] = i;
    }
    for (int i = 0; i < 1000; i++)
        assert_int_equal(items[i], i);
    free(items);
}

static void pool_memory_is_zeroed_and_aligned(void **state)
{
    (void)state;
    struct om_pool pool = {0};
    for (size_t size = 0; size < 200; size += 7) {
        uint8_t *bytes;
        require(OM_POOL_NEW(&pool, bytes, size));
        assert_int_equal((uintptr_t)bytes % 64, 0);
        for (size_t i = 0; i < size; i++)
            assert_int_equal(bytes[i]++, 0);
    }
    om_pool_release(&pool);
}

static void a_message_is_one_line_and_may_quote_itself(void **state)
{
    (void)state;
    omino_error error;
    om_error_set(&error, "%s", "a\nb\033");
    om_error_set(&error, "file: %s", error.message);
    assert_string_equal(error.message, "file: a?b?");
    om_error_set(&error, "%1000d", 1);
    assert_true(strlen(error.message) < sizeof error.message);
}

static void a_shorter_struct_takes_the_later_defaults(void **state)
{
    (void)state;
    omino_run older = {.size = offsetof(omino_run, seed), .threads = 3, .seed = 99};
    struct om_run run;
    assert_ok(om_run_start(&run, &older, 7, NULL));
    assert_int_equal(run.threads, 3);
    assert_int_equal(run.given.seed, 1);
    assert_true(run.time_limit == 7);
    omino_error error;
    assert_refused(om_run_start(&run, &(omino_run){0}, 7, &error), &error, "_DEFAULTS");
    omino_run endless = {.size = sizeof endless, .seconds = NAN};
    assert_refused(om_run_start(&run, &endless, 7, &error), &error, "time limit");
}

static bool keep_progress_and_cancel(const omino_progress *progress, void *context)
{
    *(omino_progress *)context = *progress;
    return false;
}

static void the_callback_and_the_clock_end_a_run(void **state)
{
    (void)state;
    omino_progress seen = {0};
    omino_run given = {sizeof given, .progress = keep_progress_and_cancel, .context = &seen};
    struct om_run run;
    assert_ok(om_run_start(&run, &given, INFINITY, NULL));
    om_run_stage(&run, "testing", 10);
    om_run_advance(&run, 12);
    assert_true(om_run_poll(&run));
    assert_int_equal(om_run_aborted(&run), OM_CANCELLED);
    assert_string_equal(seen.stage, "testing");
    assert_int_equal(seen.done, 10);

    assert_ok(om_run_start(&run, NULL, INFINITY, NULL));
    assert_false(om_run_poll(&run));
    assert_ok(om_run_start(&run, NULL, 0, NULL));
    assert_true(om_run_poll(&run));
    assert_int_equal(om_run_aborted(&run), OM_OUT_OF_TIME);
}

static void random_numbers_are_splitmix64_and_even(void **state)
{
    (void)state;
    struct om_random random = {0};
    assert_int_equal(om_random_next(&random), UINT64_C(0xe220a8397b1dcdaf));
    int counts[7] = {0};
    for (int i = 0; i < 70000; i++)
        counts[om_random_below(&random, 7)]++;
    for (int i = 0; i < 7; i++)
        assert_in_range(counts[i], 9600, 10400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_that_overflow_are_refused),
        cmocka_unit_test(a_growing_array_keeps_its_items),
        cmocka_unit_test(pool_memory_is_zeroed_and_aligned),
        cmocka_unit_test(a_message_is_one_line_and_may_quote_itself),
        cmocka_unit_test(a_shorter_struct_takes_the_later_defaults),
        cmocka_unit_test(the_callback_and_the_clock_end_a_run),
        cmocka_unit_test(random_numbers_are_splitmix64_and_even),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
