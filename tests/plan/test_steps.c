/* Steps steer the search, and `tile` refutes what `count` does. */
#include "base/error.h"
#include "plan/count.h"
#include "plan/cover.h"
#include "support/check.h"
#include "support/covers.h"

#include <string.h>

static omino_summary tile_exactly(const char *target, const char *pieces, uint64_t work)
{
    struct puzzle puzzle = read_puzzle(target, pieces);
    omino_tile_options options = {sizeof options, .exact = true, .pieces = puzzle.pieces};
    omino_run run = untimed_run(1, work);
    omino_tiling *cover;
    assert_int_equal(omino_tile(puzzle.target, &options, &run, &cover, NULL), OMINO_IMPOSSIBLE);
    omino_summary summary = cover->summary;
    assert_int_equal(recount_errors(puzzle, cover->placements, summary.pieces, false),
                     summary.errors);
    omino_tiling_free(cover);
    puzzle_free(puzzle);
    return summary;
}

static void tile_refutes_in_few_steps_and_says_why(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"15x14", "hexominoes:1", "in stripes"},
        {"15x11", "Y5", "dead end"},
        {"14x14", "T", "in stripes"},
        {"3x100", "4x4", "no piece fits the target"},
        {"3x100", "4x4,T:2", "the pieces that fit have 8 cells"},
        {"###..#./.#..###", "dominoes", "the part at column 1, row 1 does not"},
    };
    for (size_t i = 0; i < OM_LENGTH(cases); i++)
        require(strstr(tile_exactly(cases[i][0], cases[i][1], 100000).bound_reason, cases[i][2]));
}

static void count_gives_the_reason_that_tile_does(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"9x7", "tetrominoes"}, {"10x10", "I"}, {"15x14", "hexominoes:1"}, {"4x4", "S:3"}};
    for (size_t i = 0; i < OM_LENGTH(cases); i++) {
        struct puzzle puzzle = read_puzzle(cases[i][0], cases[i][1]);
        omino_count_options options = {sizeof options, .pieces = puzzle.pieces};
        struct om_count count;
        assert_ok(om_count(puzzle.target, &options, NULL, OM_COUNT_ANY, &count, NULL));
        omino_summary summary = tile_exactly(cases[i][0], cases[i][1], 100000);
        assert_string_equal(count.why_none, summary.bound_reason);
        om_count_free(&count);
        puzzle_free(puzzle);
    }
}

/* As on a machine so slow that this share of the time is gone before the search starts. */
static omino_tiling *cover_when_late(struct puzzle puzzle, double share, bool outlasts_stalls)
{
    const double limit = 1e7;
    struct om_run run;
    assert_ok(om_run_start(&run, NULL, limit, NULL));
    run.started -= share * limit;
    struct om_problem problem = {puzzle.target, puzzle.pieces, .overhang = true};
    struct om_cover_plan plan = {.request.outlasts_stalls = outlasts_stalls, .run = &run};
    omino_tiling *cover;
    assert_ok(puzzle.target->colors ? om_plan_stacks(&problem, plan, &cover, NULL)
                                    : om_plan_cover(&problem, &plan, &cover, NULL));
    return cover;
}

static void assert_time_changes_nothing(struct puzzle puzzle)
{
    omino_tiling *early = cover_when_late(puzzle, 0, false);
    omino_tiling *late = cover_when_late(puzzle, 0.99, true);
    assert_int_equal(early->summary.stopped, OMINO_STOP_OPTIMAL);
    assert_int_equal(late->summary.stopped, OMINO_STOP_OPTIMAL);
    assert_int_equal(early->summary.pieces, late->summary.pieces);
    assert_memory_equal(early->placements, late->placements,
                        early->summary.pieces * sizeof *early->placements);
    omino_tiling_free(early);
    omino_tiling_free(late);
}

static void a_run_that_ends_by_itself_gives_one_cover_at_any_speed(void **state)
{
    (void)state;
    struct planted planted = plant(120, 120, 0.6, NO_O_OR_I, 1);
    assert_time_changes_nothing(planted.puzzle);
    planted_free(planted);
    struct puzzle noise = noise_puzzle(60, 97, "tetrominoes", 1);
    assert_time_changes_nothing(noise);
    puzzle_free(noise);
}

static void so_does_a_mosaic_in_several_stacks(void **state)
{
    (void)state;
    struct puzzle puzzle = read_puzzle("730x730", "2x2");
    require(om_grid_add_colors(puzzle.target, &(struct om_palette){2, {0, 0xffffff}}));
    for (int cell = 0; cell < 730 * 730; cell++)
        puzzle.target->colors->of_cell[cell] = (cell % 730 / 2 + cell / 730 / 2) % 2;
    assert_time_changes_nothing(puzzle);
    puzzle_free(puzzle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tile_refutes_in_few_steps_and_says_why),
        cmocka_unit_test(count_gives_the_reason_that_tile_does),
        cmocka_unit_test(a_run_that_ends_by_itself_gives_one_cover_at_any_speed),
        cmocka_unit_test(so_does_a_mosaic_in_several_stacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
