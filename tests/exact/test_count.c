#include "plan/count.h"
#include "support/check.h"
#include "support/puzzles.h"

#include <string.h>

static const omino_run one_thread = {.size = sizeof(omino_run), .threads = 1};

static omino_count_options options_for(struct puzzle puzzle, bool unique)
{
    return (omino_count_options){sizeof(omino_count_options), unique, puzzle.pieces, 1 << 28};
}

static struct naive_counts count_with(struct puzzle puzzle, enum om_count_method method)
{
    omino_count_options options = options_for(puzzle, true);
    struct om_count count;
    assert_ok(om_count(puzzle.target, &options, &one_thread, method, &count, NULL));
    struct naive_counts counts = {om_natural_clamped(&count.all),
                                  om_natural_clamped(&count.unique)};
    om_count_free(&count);
    return counts;
}

static void assert_every_method_gives(struct puzzle puzzle, struct naive_counts expected)
{
    for (int method = OM_COUNT_ANY; method <= OM_COUNT_PLAIN_SEARCH; method++) {
        struct naive_counts counts = count_with(puzzle, method);
        assert_int_equal(counts.all, expected.all);
        assert_int_equal(counts.unique, expected.unique);
    }
}

static void every_method_equals_a_naive_search(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    int tileable = 0, with_symmetric_tilings = 0;
    for (int round = 0; round < 2500; round++) {
        struct puzzle puzzle = random_puzzle(&random, round % 8 ? 16 : 20);
        struct naive_counts expected = naive_count(puzzle);
        assert_every_method_gives(puzzle, expected);
        tileable += expected.all > 0;
        with_symmetric_tilings += expected.all > 0 && expected.all % expected.unique != 0;
        puzzle_free(puzzle);
    }
    assert_true(tileable > 500 && with_symmetric_tilings > 60);
}

/* Random pieces seldom tile these: parts that a symmetry swaps, frames, and pieces with a hand. */
static void every_method_equals_a_naive_search_on_chosen_puzzles(void **state)
{
    (void)state;
    static const char *const targets[] = {
        "4x4",
        "6x4",
        "5x4",
        "####.####/####.####",
        "##.##/##.##/...../##.##/##.##",
        "###.##/###.##/....##/##..../##.###/##.###",
        "######/######/##..##/##..##/######/######",
        "..##../..##../######/######/..##../..##..",
    };
    static const char *const lists[] = {
        "tetrominoes",   "tetrominoes:1", "tetrominoes:2",       "L,T,I",
        "L:2,J:2,O,I:1", "L:3,J:1,S,Z",   "I4:1,L4:2,T4:2,S4:1", "L3,O4:1,I3:2",
        "P5:2,L5,L4:1",  "2,3,4,8,1:2",   "dominoes:3,L3:4,T:1",
    };
    for (size_t t = 0; t < sizeof targets / sizeof *targets; t++)
        for (size_t l = 0; l < sizeof lists / sizeof *lists; l++) {
            struct puzzle puzzle = read_puzzle(targets[t], lists[l]);
            assert_every_method_gives(puzzle, naive_count(puzzle));
            puzzle_free(puzzle);
        }
}

/* Large pieces and large sets need keys of several words. */
static void the_methods_agree_beyond_one_word(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"70x2", "1x35,1x34:1,1x36:1"},
                                           {"24x24", "12x12,6x12:2,8x24"},
                                           {"7x5", "pentominoes:1"},
                                           {"6x4", "hexominoes:1"},
                                           {"6x4", "pentominoes:1,L4:2,T4,S4:1"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct puzzle puzzle = read_puzzle(cases[i][0], cases[i][1]);
        struct naive_counts expected = count_with(puzzle, OM_COUNT_PLAIN_SEARCH);
        assert_true(expected.all > 0);
        assert_every_method_gives(puzzle, expected);
        puzzle_free(puzzle);
    }
}

struct listing {
    struct puzzle puzzle;
    uint64_t count, most, *hashes;
};

static bool check_tiling(const omino_tiling *tiling, void *context)
{
    struct listing *listing = context;
    assert_int_equal(
        recount_errors(listing->puzzle, tiling->placements, tiling->summary.pieces, false), 0);
    uint64_t hash = 0;
    for (int64_t i = 0; i < tiling->summary.pieces; i++) {
        struct om_placement at = tiling->placements[i];
        hash += om_hash(1 + at.x + 256 * at.y + 65536 * at.shape);
    }
    require(listing->count < listing->most);
    listing->hashes[listing->count++] = hash;
    return true;
}

static int compare_hashes(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void assert_lists(struct puzzle puzzle, bool unique, uint64_t expected)
{
    omino_count_options options = options_for(puzzle, unique);
    struct listing listing = {puzzle, 0, expected, calloc(expected + 1, sizeof(uint64_t))};
    require(listing.hashes);
    assert_ok(omino_list(puzzle.target, &options, NULL, check_tiling, &listing, NULL));
    assert_int_equal(listing.count, expected);
    qsort(listing.hashes, expected, sizeof(uint64_t), compare_hashes);
    for (uint64_t i = 1; i < expected; i++)
        assert_true(listing.hashes[i - 1] != listing.hashes[i]);
    free(listing.hashes);
}

static void a_list_has_each_tiling_once(void **state)
{
    (void)state;
    struct om_random random = om_random_from(2);
    for (int round = 0; round < 1000; round++) {
        struct puzzle puzzle = random_puzzle(&random, 16);
        struct naive_counts expected = naive_count(puzzle);
        if (expected.all < 3000) {
            assert_lists(puzzle, false, expected.all);
            assert_lists(puzzle, true, expected.unique);
        }
        puzzle_free(puzzle);
    }
    struct puzzle puzzle = read_puzzle("15x4", "pentominoes:1");
    assert_lists(puzzle, false, 1472);
    assert_lists(puzzle, true, 368);
    puzzle_free(puzzle);
}

static bool take_three(const omino_tiling *tiling, void *context)
{
    assert_int_equal(omino_tiling_summary(tiling)->errors, 0);
    return ++*(int *)context < 3;
}

static void the_callback_ends_a_list(void **state)
{
    (void)state;
    struct puzzle puzzle = read_puzzle("100x100", "tetrominoes");
    int taken = 0;
    assert_ok(omino_list(puzzle.target, NULL, NULL, take_three, &taken, NULL));
    assert_int_equal(taken, 3);
    puzzle_free(puzzle);
}

/* Dominoes tile 2xN in Fibonacci(N + 1) ways. */
static void numbers_come_as_limbs_and_as_text(void **state)
{
    (void)state;
    struct puzzle puzzle = read_puzzle("99x2", "dominoes");
    omino_count_options options = options_for(puzzle, false);
    omino_number *number;
    char *text;
    size_t length;
    assert_ok(omino_count(puzzle.target, &options, NULL, &number, NULL));
    assert_ok(omino_number_text(number, &text, NULL));
    assert_string_equal(text, "354224848179261915075");
    const uint64_t *limbs = omino_number_limbs(number, &length);
    assert_int_equal(length, 2);
    assert_int_equal(limbs[0], UINT64_C(3736710778780434371));
    assert_int_equal(limbs[1], 19);
    free(text);
    omino_number_free(number);
    puzzle_free(puzzle);
}

static bool cancel(const omino_progress *progress, void *context)
{
    (void)progress;
    (void)context;
    return false;
}

static void limits_give_a_reason_and_no_number(void **state)
{
    (void)state;
    struct puzzle puzzle = read_puzzle("40x40", "tetrominoes");
    omino_count_options options = options_for(puzzle, false);
    omino_run run = one_thread;
    omino_number *number;
    omino_error error;
    options.memory = 1 << 20;
    assert_int_equal(omino_count(puzzle.target, &options, &run, &number, &error), OMINO_LIMIT);
    assert_null(number);
    assert_non_null(strstr(error.message, "out of reach"));
    run.seconds = 1e-9;
    assert_int_equal(omino_count(puzzle.target, NULL, &run, &number, &error), OMINO_LIMIT);
    assert_non_null(strstr(error.message, "did not end within"));
    run.progress = cancel;
    assert_int_equal(omino_count(puzzle.target, NULL, &run, &number, NULL), OMINO_CANCELLED);
    assert_null(number);
    puzzle_free(puzzle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_equals_a_naive_search),
        cmocka_unit_test(every_method_equals_a_naive_search_on_chosen_puzzles),
        cmocka_unit_test(the_methods_agree_beyond_one_word),
        cmocka_unit_test(a_list_has_each_tiling_once),
        cmocka_unit_test(the_callback_ends_a_list),
        cmocka_unit_test(numbers_come_as_limbs_and_as_text),
        cmocka_unit_test(limits_give_a_reason_and_no_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
