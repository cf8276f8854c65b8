/* A seed fixes the tiling on any number of threads and on any vector path. */
#include "support/check.h"
#include "support/covers.h"

static void assert_same_everywhere(struct puzzle puzzle, uint64_t work)
{
    omino_run alone = untimed_run(1, work), together = untimed_run(3, work);
    if (SEEKS_ONLY_RACES) {
        omino_tiling_free(checked_tiling(puzzle, true, &together));
        return;
    }
    omino_tiling *first = checked_tiling(puzzle, true, &alone);
    assert_int_equal(setenv("OMINO_CPU", "portable", 1), 0);
    omino_tiling *second = checked_tiling(puzzle, true, &together);
    assert_int_equal(unsetenv("OMINO_CPU"), 0);
    assert_int_equal(first->summary.pieces, second->summary.pieces);
    assert_int_equal(first->summary.lower_bound, second->summary.lower_bound);
    assert_memory_equal(first->placements, second->placements,
                        first->summary.pieces * sizeof *first->placements);
    omino_tiling_free(first);
    omino_tiling_free(second);
}

static void a_planted_inventory_is_the_same(void **state)
{
    (void)state;
    struct planted planted = plant(430, 210, 0.57, ALL_SHAPES, 1);
    limit_to_planted(planted);
    assert_same_everywhere(planted.puzzle, 0);
    planted_free(planted);
}

/* It has a repair that is large enough for a race. */
static void the_hard_band_is_the_same(void **state)
{
    (void)state;
    struct planted planted = plant(260, 260, 0.6, NO_O_OR_I, 5);
    assert_same_everywhere(planted.puzzle, 0);
    planted_free(planted);
}

static void noise_and_its_bound_are_the_same(void **state)
{
    (void)state;
    struct puzzle puzzle = noise_puzzle(270, 20, "tetrominoes", 2);
    assert_same_everywhere(puzzle, 700000);
    puzzle_free(puzzle);
}

static void limited_bricks_are_the_same(void **state)
{
    (void)state;
    struct puzzle puzzle = noise_puzzle(270, 80, "1x1:900,1x2,2x2,2x3:2000", 3);
    assert_same_everywhere(puzzle, 400000);
    puzzle_free(puzzle);
}

static void rigid_pieces_are_the_same(void **state)
{
    (void)state;
    struct puzzle floor = noise_puzzle(45, 99, "S,Z", 4);
    assert_same_everywhere(floor, 600000);
    puzzle_free(floor);
    struct planted planted = plant(270, 50, 0.72, "L4", 1);
    assert_same_everywhere(planted.puzzle, 1500000);
    planted_free(planted);
}

/* The floor has several blocks, and its stock is just its area. */
static void a_mixed_floor_is_the_same(void **state)
{
    (void)state;
    struct puzzle floor = read_puzzle("260x30", "1x1:600,1x2:600,2x2:600,2x3:600");
    omino_tile_options options = OMINO_TILE_DEFAULTS;
    options.pieces = floor.pieces;
    options.flags = OMINO_TILE_MIX;
    omino_tiling *tilings[2];
    for (int i = 0; i < 2; i++) {
        omino_run run = untimed_run(1 + 2 * i, 1500000);
        assert_ok(omino_tile(floor.target, &options, &run, &tilings[i], NULL));
        assert_int_equal(tilings[i]->summary.pieces, 2400);
    }
    assert_memory_equal(tilings[0]->placements, tilings[1]->placements,
                        2400 * sizeof *tilings[0]->placements);
    omino_tiling_free(tilings[0]);
    omino_tiling_free(tilings[1]);
    puzzle_free(floor);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_planted_inventory_is_the_same),
        cmocka_unit_test(the_hard_band_is_the_same),
        cmocka_unit_test(noise_and_its_bound_are_the_same),
        cmocka_unit_test(limited_bricks_are_the_same),
        cmocka_unit_test(rigid_pieces_are_the_same),
        cmocka_unit_test(a_mixed_floor_is_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
