#include "support/check.h"
#include "support/puzzles.h"

#include "omino/gen.h"
#include "omino/tile.h"

static omino_summary run_method(struct puzzle puzzle, omino_method method, bool overhang,
                                uint64_t work)
{
    omino_tile_options options = {sizeof options, method, overhang, .pieces = puzzle.pieces};
    omino_run run = {sizeof run, .seconds = 1e6, .work = work};
    omino_tiling *tiling;
    assert_ok(omino_tile(puzzle.target, &options, &run, &tiling, NULL));
    require(tiling);
    omino_summary summary = tiling->summary;
    assert_int_equal(recount_errors(puzzle, tiling->placements, summary.pieces, overhang),
                     summary.errors);
    omino_tiling_free(tiling);
    return summary;
}

static void backtracking_decides_as_a_naive_search_does(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    int perfect = 0;
    for (int round = 0; round < 1500; round++) {
        struct puzzle puzzle = random_puzzle(&random, 16);
        bool exists = naive_count(puzzle).all > 0, overhang = round % 2;
        perfect += exists;
        for (omino_method method = OMINO_METHOD_BACKTRACK; method <= OMINO_METHOD_CLASSIC;
             method++) {
            omino_summary summary = run_method(puzzle, method, overhang, 0);
            assert_int_equal(summary.errors == 0, exists);
            assert_int_equal(summary.lower_bound, !exists);
        }
        assert_int_equal(run_method(puzzle, OMINO_METHOD_GREEDY, overhang, 0).lower_bound, 0);
        puzzle_free(puzzle);
    }
    assert_in_range(perfect, 150, 1350);
}

/* With `counted`, the pieces that were planted are all that there are. */
static struct puzzle planted(int side, double density, const char *list, bool counted)
{
    struct puzzle puzzle = read_puzzle("1x1", list);
    omino_grid_free(puzzle.target);
    omino_gen_options options = {sizeof options, density, puzzle.pieces};
    omino_tiling *solution;
    assert_ok(omino_gen(side, side, &options, NULL, &puzzle.target, &solution, NULL));
    for (int i = 0; counted && i < puzzle.pieces->piece_count; i++)
        puzzle.pieces->pieces[i].stock = 0;
    for (int64_t i = 0; counted && i < solution->summary.pieces; i++)
        puzzle.pieces->pieces[puzzle.pieces->piece_of_shape[solution->placements[i].shape]].stock++;
    omino_tiling_free(solution);
    return puzzle;
}

static void greedy_covers_88_percent_in_every_variant(void **state)
{
    (void)state;
    const char *lists[] = {"tetrominoes", "J,L,S,T,Z",
                           "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19"};
    for (int variant = 0; variant < 3; variant++)
        for (int tenths = 3; tenths <= 9; tenths += 2) {
            struct puzzle puzzle = planted(250, tenths / 10.0, lists[variant], variant == 2);
            assert_true(run_method(puzzle, OMINO_METHOD_GREEDY, true, 0).accuracy >= 88);
            puzzle_free(puzzle);
        }
}

static void the_selector_backtracks_on_a_sparse_target(void **state)
{
    (void)state;
    struct puzzle puzzle = planted(60, 0.3, "tetrominoes", false);
    assert_true(run_method(puzzle, OMINO_METHOD_GREEDY, true, 0).errors > 0);
    assert_int_equal(run_method(puzzle, OMINO_METHOD_CLASSIC, true, 0).stopped, OMINO_STOP_OPTIMAL);
    puzzle_free(puzzle);
}

static void a_budget_ends_each_method_with_a_sound_tiling(void **state)
{
    (void)state;
    struct puzzle puzzle = planted(60, 0.7, "tetrominoes", false);
    for (omino_method method = OMINO_METHOD_GREEDY; method <= OMINO_METHOD_CLASSIC; method++) {
        omino_summary summary = run_method(puzzle, method, true, 100);
        assert_int_equal(summary.stopped, OMINO_STOP_WORK);
        assert_in_range(summary.pieces, 1, 100);
        assert_int_equal(summary.lower_bound, 0);
    }
    puzzle_free(puzzle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(backtracking_decides_as_a_naive_search_does),
        cmocka_unit_test(greedy_covers_88_percent_in_every_variant),
        cmocka_unit_test(the_selector_backtracks_on_a_sparse_target),
        cmocka_unit_test(a_budget_ends_each_method_with_a_sound_tiling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
