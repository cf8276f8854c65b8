#include "support/check.h"

#include "omino/count.h"
#include "omino/tower.h"

#include <string.h>

static const char example[] = ">>><<><>><<<>><>>><<<>>><<<><<<>><>><<>>";

static omino_tower *new_tower(const char *jets, const omino_tower_options *options)
{
    omino_tower *tower;
    assert_ok(omino_tower_new(jets, strlen(jets), options, &tower, NULL));
    return tower;
}

/* No proof is known for this one. */
static omino_tower *stubborn_tower(uint64_t memory)
{
    omino_tower_options options = OMINO_TOWER_DEFAULTS;
    options.width = 8;
    options.spawn_x = 0;
    options.spawn_gap = 4;
    options.pieces = "#.#\n\n#";
    options.memory = memory;
    return new_tower(">><<<><<", &options);
}

static uint64_t height_after(omino_tower *tower, uint64_t rocks)
{
    uint64_t height;
    assert_ok(omino_tower_height(tower, rocks, NULL, &height, NULL));
    return height;
}

static void counts_may_come_in_any_order(void **state)
{
    (void)state;
    omino_tower *tower = new_tower(example, NULL);
    assert_int_equal(height_after(tower, 0), 0);
    assert_int_equal(height_after(tower, 10), 17);
    assert_int_equal(omino_tower_proof(tower)->kind, OMINO_PROOF_SIMULATED);
    assert_int_equal(height_after(tower, 1000000000000), 1514285714288);
    assert_int_equal(height_after(tower, 2022), 3068);
    assert_int_equal(height_after(tower, 1), 1);
    const omino_proof *proof = omino_tower_proof(tower);
    assert_int_equal(proof->kind, OMINO_PROOF_CYCLE);
    assert_int_equal(proof->period, 35);
    assert_int_equal(proof->rise, 53);
    omino_tower_free(tower);
}

static void heights_beyond_64_bits_come_as_limbs(void **state)
{
    (void)state;
    omino_tower_options options = OMINO_TOWER_DEFAULTS;
    options.width = 3;
    options.pieces = "#\n#\n#";
    omino_tower *tower = new_tower(">", &options);
    uint64_t height[4];
    omino_error error;
    assert_refused(omino_tower_height(tower, UINT64_MAX, NULL, height, &error), &error, "64 bits");
    assert_ok(omino_tower_big_height(tower, (uint64_t[]){1, 0, UINT64_MAX}, 3, NULL, height, NULL));
    assert_memory_equal(height, ((uint64_t[]){3, 0, UINT64_MAX - 2, 2}), sizeof height);
    assert_ok(omino_tower_big_height(tower, (uint64_t[]){5, 0, 0}, 3, NULL, height, NULL));
    assert_memory_equal(height, ((uint64_t[]){15, 0, 0, 0}), sizeof height);
    assert_ok(omino_tower_big_height(tower, NULL, 0, NULL, height, NULL));
    assert_int_equal(height[0], 0);
    omino_tower_free(tower);
}

static void a_count_is_read_as_the_command_reads_it(void **state)
{
    (void)state;
    omino_number *count;
    omino_error error;
    size_t length;
    assert_ok(omino_number_parse("2^65", &count, NULL));
    assert_memory_equal(omino_number_limbs(count, &length), ((uint64_t[]){0, 2}), 16);
    assert_int_equal(length, 2);
    omino_number_free(count);
    assert_refused(omino_number_parse("many", &count, &error), &error, "many");
    assert_null(count);
}

static bool cancel(const omino_progress *progress, void *context)
{
    (void)progress;
    (void)context;
    return false;
}

static void a_cancelled_call_can_be_resumed(void **state)
{
    (void)state;
    omino_tower *tower = stubborn_tower(0), *unbroken = stubborn_tower(0);
    omino_run run = OMINO_RUN_DEFAULTS;
    run.progress = cancel;
    uint64_t height;
    int calls = 1;
    for (omino_status status; (status = omino_tower_height(tower, 30000, &run, &height, NULL));
         calls++)
        assert_int_equal(status, OMINO_CANCELLED);
    assert_true(calls > 2);
    assert_int_equal(height, height_after(unbroken, 30000));
    omino_tower_free(tower);
    omino_tower_free(unbroken);
}

static void limits_give_no_guess(void **state)
{
    (void)state;
    omino_tower *tower = stubborn_tower(100000);
    omino_run run = OMINO_RUN_DEFAULTS;
    omino_error error;
    uint64_t height = 7;
    run.seconds = 1e-9;
    assert_int_equal(omino_tower_height(tower, UINT64_MAX, &run, &height, &error), OMINO_LIMIT);
    assert_non_null(strstr(error.message, "time limit"));
    assert_int_equal(omino_tower_height(tower, UINT64_MAX, NULL, &height, &error), OMINO_LIMIT);
    assert_non_null(strstr(error.message, "memory limit"));
    assert_int_equal(height, 7);
    assert_int_equal(height_after(tower, 1), 1);
    omino_tower_free(tower);
}

static void assert_tower_refused(const char *jets, omino_tower_options options, const char *words)
{
    omino_tower *tower;
    omino_error error;
    options.size = sizeof options;
    assert_refused(omino_tower_new(jets, strlen(jets), &options, &tower, &error), &error, words);
    assert_null(tower);
}

static void bad_input_is_refused(void **state)
{
    (void)state;
    assert_tower_refused("", (omino_tower_options){.width = 7}, "no jets");
    assert_tower_refused("<>\n<x", (omino_tower_options){.width = 7}, "jets:2:2: 'x'");
    assert_tower_refused("<", (omino_tower_options){.width = 0}, "from 1 to 64");
    assert_tower_refused("<", (omino_tower_options){.width = 65}, "from 1 to 64");
    assert_tower_refused("<", (omino_tower_options){.width = 7, .spawn_gap = 10001}, "spawn gap");
    assert_tower_refused("<", (omino_tower_options){.width = 7, .spawn_x = UINT32_MAX},
                         "; `spawn_x,spawn_gap` 3,0 would fit");
    assert_tower_refused("<", (omino_tower_options){.width = 7, .pieces = "..."}, "pieces:1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_may_come_in_any_order),
        cmocka_unit_test(heights_beyond_64_bits_come_as_limbs),
        cmocka_unit_test(a_count_is_read_as_the_command_reads_it),
        cmocka_unit_test(a_cancelled_call_can_be_resumed),
        cmocka_unit_test(limits_give_no_guess),
        cmocka_unit_test(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
