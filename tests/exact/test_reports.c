/* What users of other solvers have reported on GitHub, each on an input of our own. The reports
 * about the command's words are in test_command.py. */
#include "omino/omino.h"
#include "support/check.h"
#include "support/puzzles.h"

/* Fails unless the fill is proved best. Gives the errors. */
static int64_t best_errors(const char *target, const char *pieces, omino_status if_exact)
{
    struct puzzle puzzle = read_puzzle(target, pieces);
    omino_tile_options options = OMINO_TILE_DEFAULTS;
    options.pieces = puzzle.pieces;
    options.overhang = false;
    omino_tiling *tiling;
    assert_ok(omino_tile(puzzle.target, &options, NULL, &tiling, NULL));
    assert_true(tiling->summary.optimal);
    int64_t errors = recount_errors(puzzle, tiling->placements, tiling->summary.pieces, false);
    assert_int_equal(tiling->summary.lower_bound, errors);
    omino_tiling_free(tiling);
    options.exact = true;
    assert_int_equal(omino_tile(puzzle.target, &options, NULL, &tiling, NULL), if_exact);
    omino_tiling_free(tiling);
    puzzle_free(puzzle);
    return errors;
}

/* cemulate/polyomino-solver#22. These pieces have 78 cells. */
static void a_9x9_with_three_spare_cells_does_not_hang(void **state)
{
    (void)state;
    assert_int_equal(
        best_errors("9x9", "pentominoes:1,L4:1,T4:1,S4:1,trominoes:1", OMINO_IMPOSSIBLE), 3);
}

/* MrBenGriffin/or-tools-fun#1 */
static void the_p_pentomino_is_found_in_every_corner(void **state)
{
    (void)state;
    static const char *const targets[] = {".##/###",  "##./###",  "###/.##",  "###/##.",
                                          ".#/##/##", "#./##/##", "##/##/.#", "##/##/#."};
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++)
        assert_int_equal(best_errors(targets[i], "P5:1", OMINO_OK), 0);
}

/* Xenogents/LegionSolver#44 */
static void a_puzzle_without_a_solution_gets_its_best_fill(void **state)
{
    (void)state;
    assert_int_equal(best_errors("7x4", "tetrominoes:1", OMINO_IMPOSSIBLE), 4);
    assert_int_equal(best_errors("30x2", "pentominoes:1", OMINO_IMPOSSIBLE), 30);
}

/* sidhant947/Puzzle#159 */
static void a_4x4_that_was_dealt_badly_is_proved_impossible(void **state)
{
    (void)state;
    assert_int_equal(best_errors("4x4", "O:1,I:1,S:1,Z:1", OMINO_IMPOSSIBLE), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_9x9_with_three_spare_cells_does_not_hang),
        cmocka_unit_test(the_p_pentomino_is_found_in_every_corner),
        cmocka_unit_test(a_puzzle_without_a_solution_gets_its_best_fill),
        cmocka_unit_test(a_4x4_that_was_dealt_badly_is_proved_impossible),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
