#include "plan/count.h"
#include "support/check.h"
#include "support/puzzles.h"

static void assert_count(const char *target, const char *pieces, enum om_count_method method,
                         uint64_t expected)
{
    struct puzzle puzzle = read_puzzle(target, pieces);
    omino_count_options options = {sizeof options, .pieces = puzzle.pieces};
    omino_run run = {sizeof run, .threads = 3};
    struct om_count count;
    assert_ok(om_count(puzzle.target, &options, &run, method, &count, NULL));
    assert_int_equal(om_natural_clamped(&count.all), expected);
    om_count_free(&count);
    puzzle_free(puzzle);
}

static void threads_share_a_sweep(void **state)
{
    (void)state;
    assert_count("8x8", "tetrominoes", OM_COUNT_SWEEP, UINT64_C(19077209438));
}

static void threads_share_a_search(void **state)
{
    (void)state;
    assert_count("12x5", "pentominoes:1", OM_COUNT_SEARCH, 4040);
    assert_count("20x3", "pentominoes:1", OM_COUNT_PLAIN_SEARCH, 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_a_sweep),
        cmocka_unit_test(threads_share_a_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
