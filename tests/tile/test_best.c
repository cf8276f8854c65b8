/* Targets that have no perfect tiling, and the ways in which a run ends. */
#include "base/error.h"
#include "support/check.h"
#include "support/covers.h"

#include <string.h>

static void small_puzzles_reach_the_true_optimum(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    for (int round = 0; round < 1500; round++) {
        struct puzzle puzzle = random_puzzle(&random, 25);
        bool overhang = round % 2;
        omino_summary summary = checked_cover(puzzle, overhang, 0);
        assert_int_equal(summary.errors, naive_best_cover(puzzle, overhang).errors);
        assert_true(summary.optimal);
        puzzle_free(puzzle);
    }
}

static void assert_reason(const char *target, const char *pieces, int errors, const char *words)
{
    struct puzzle puzzle = read_puzzle(target, pieces);
    omino_summary summary = checked_cover(puzzle, false, 0);
    assert_int_equal(summary.errors, errors);
    assert_true(summary.optimal);
    if (!strstr(summary.bound_reason, words))
        fail_msg("'%s' lacks '%s'", summary.bound_reason, words);
    puzzle_free(puzzle);
}

static void simple_reasons_are_put_in_words(void **state)
{
    (void)state;
    assert_reason("31x2", "tetrominoes", 2, "62 cells is not a multiple of 4");
    assert_reason("8x8", "pentominoes:1", 4, "the pieces have 60 cells in all");
    assert_reason("7x1", "1x3,1x5", 1, "7 cells is not a sum");
    assert_reason("#####.###", "I", 4, "the part at column 1, row 1 has 5 cells");
    assert_reason("####/##../##..", "O", 4, "no piece fits inside the target at column 3, row 1");
    assert_reason(".###/####/####/###.", "dominoes", 2, "chessboard: the target has 8 marked");
    assert_reason("10x10", "I", 4, "diagonal in every 4");
}

static void fewer_pieces_win_among_equal_covers(void **state)
{
    (void)state;
    struct puzzle puzzle = read_puzzle("9x6", "1x1,1x2,1x3,2x2,2x3,2x4");
    omino_summary summary = checked_cover(puzzle, false, 0);
    assert_int_equal(summary.errors, 0);
    assert_int_equal(summary.pieces, 8);
    puzzle_free(puzzle);
}

static void a_short_stock_is_used_up(void **state)
{
    (void)state;
    static const struct {
        const char *pieces;
        int area;
    } stocks[] = {{"pentominoes:1", 60}, {"T:9000,L:4000,O:500", 54000}, {"T:0", 0}};
    for (size_t i = 0; i < OM_LENGTH(stocks); i++) {
        struct puzzle puzzle = read_puzzle("300x280", stocks[i].pieces);
        omino_summary summary = checked_cover(puzzle, true, 0);
        assert_int_equal(summary.errors, 300 * 280 - stocks[i].area);
        assert_true(summary.optimal);
        puzzle_free(puzzle);
    }
}

static void noise_comes_close_to_its_bound(void **state)
{
    (void)state;
    struct puzzle puzzle = noise_puzzle(150, 30, "tetrominoes", 2);
    omino_summary summary = checked_cover(puzzle, true, 400000);
    assert_true(100 * summary.lower_bound >= 85 * summary.errors);
    assert_int_equal(summary.stopped, OMINO_STOP_WORK);
    puzzle_free(puzzle);
}

static bool cancel(const omino_progress *progress, void *context)
{
    (void)progress;
    (void)context;
    return false;
}

static void a_run_that_is_cut_short_still_covers_most(void **state)
{
    (void)state;
    struct planted planted = plant(300, 300, 0.7, ALL_SHAPES, 3);
    limit_to_planted(planted);
    omino_run runs[] = {OMINO_RUN_DEFAULTS, OMINO_RUN_DEFAULTS, OMINO_RUN_DEFAULTS};
    const omino_stop stops[] = {OMINO_STOP_INTERRUPT, OMINO_STOP_TIME, OMINO_STOP_WORK};
    runs[0].progress = cancel;
    runs[1].seconds = 1e-9;
    runs[2].work = 1;
    for (size_t i = 0; i < OM_LENGTH(runs); i++) {
        omino_tiling *tiling = checked_tiling(planted.puzzle, true, &runs[i]);
        assert_int_equal(tiling->summary.stopped, stops[i]);
        assert_int_equal(tiling->summary.lower_bound, 0);
        assert_true(tiling->summary.accuracy > 70);
        omino_tiling_free(tiling);
    }
    planted_free(planted);
}

static omino_status tile_exactly(const char *target, const char *pieces, uint64_t work)
{
    struct puzzle puzzle = read_puzzle(target, pieces);
    omino_tile_options options = OMINO_TILE_DEFAULTS;
    options.exact = true;
    options.pieces = puzzle.pieces;
    omino_run run = untimed_run(1, work);
    omino_tiling *tiling;
    omino_status status = omino_tile(puzzle.target, &options, &run, &tiling, NULL);
    require(tiling);
    assert_int_equal(status == OMINO_OK, tiling->summary.errors == 0);
    omino_tiling_free(tiling);
    puzzle_free(puzzle);
    return status;
}

static void exact_tells_yes_from_no_from_undecided(void **state)
{
    (void)state;
    assert_int_equal(tile_exactly("10x6", "pentominoes:1", 0), OMINO_OK);
    assert_int_equal(tile_exactly("12x12", "T", 0), OMINO_OK);
    assert_int_equal(tile_exactly("10x10", "T", 0), OMINO_IMPOSSIBLE);
    assert_int_equal(tile_exactly("7x4", "tetrominoes:1", 0), OMINO_IMPOSSIBLE);
    assert_int_equal(tile_exactly("20x3", "pentominoes:1", 1), OMINO_LIMIT);
}

static void the_defaults_are_the_tetrominoes(void **state)
{
    (void)state;
    omino_grid *empty, *full;
    omino_tiling *tiling;
    assert_ok(omino_grid_new(2, 1, (uint8_t[]){0, 0}, &empty, NULL));
    assert_ok(omino_grid_new(6, 6, NULL, &full, NULL));
    assert_ok(omino_tile(empty, NULL, NULL, &tiling, NULL));
    assert_true(tiling->summary.optimal && tiling->summary.accuracy == 100);
    omino_tiling_free(tiling);
    assert_ok(omino_tile(full, NULL, NULL, &tiling, NULL));
    assert_int_equal(tiling->summary.pieces, 9);
    omino_tiling_free(tiling);
    omino_tile_options options = OMINO_TILE_DEFAULTS;
    options.method = (omino_method)9;
    omino_error error;
    assert_refused(omino_tile(full, &options, NULL, &tiling, &error), &error, "no method 9");
    omino_grid_free(empty);
    omino_grid_free(full);
}

static void the_optimum_of_small_noise_is_proved(void **state)
{
    (void)state;
    for (int seed = 1; seed <= 4; seed++) {
        struct puzzle puzzle = noise_puzzle(26, 50, ALL_SHAPES, seed);
        omino_summary summary = checked_cover(puzzle, true, 6000000);
        assert_int_equal(summary.lower_bound, summary.errors);
        puzzle_free(puzzle);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_optimum_of_small_noise_is_proved),
        cmocka_unit_test(small_puzzles_reach_the_true_optimum),
        cmocka_unit_test(simple_reasons_are_put_in_words),
        cmocka_unit_test(fewer_pieces_win_among_equal_covers),
        cmocka_unit_test(a_short_stock_is_used_up),
        cmocka_unit_test(noise_comes_close_to_its_bound),
        cmocka_unit_test(a_run_that_is_cut_short_still_covers_most),
        cmocka_unit_test(exact_tells_yes_from_no_from_undecided),
        cmocka_unit_test(the_defaults_are_the_tetrominoes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
