/* Targets that are known to have a perfect tiling. */
#include "base/error.h"
#include "support/check.h"
#include "support/covers.h"

enum variant { ALL, FORBIDDEN, INVENTORY, VARIANTS };

static void assert_perfect(int width, int height, double density, enum variant variant, int seed)
{
    struct planted planted =
        plant(width, height, density, variant == FORBIDDEN ? NO_O_OR_I : ALL_SHAPES, seed);
    if (variant == INVENTORY)
        limit_to_planted(planted);
    omino_summary summary = checked_cover(planted.puzzle, true, 0);
    assert_int_equal(summary.errors, 0);
    assert_int_equal(summary.stopped, OMINO_STOP_OPTIMAL);
    assert_string_equal(summary.bound_reason, "");
    planted_free(planted);
}

static void small_targets_are_perfect_in_every_variant(void **state)
{
    (void)state;
    for (int side = 5; side <= 100; side += 1 + side / 5)
        for (int variant = 0; variant < VARIANTS; variant++)
            for (int tenths = 3; tenths <= 9; tenths += 2)
                assert_perfect(side, side, tenths / 10.0, variant, side + tenths);
}

static void targets_of_many_blocks_are_perfect(void **state)
{
    (void)state;
    for (int variant = 0; variant < VARIANTS; variant++) {
        assert_perfect(420, 270, 0.5, variant, 1);
        assert_perfect(270, 420, 0.9, variant, 2);
    }
}

static void the_hard_band_is_perfect(void **state)
{
    (void)state;
    for (int variant = 0; variant < VARIANTS; variant++)
        assert_perfect(260, 260, 0.6, variant, 3);
}

static void thin_targets_are_perfect(void **state)
{
    (void)state;
    for (int thickness = 1; thickness <= 3; thickness++) {
        assert_perfect(9000, thickness, 0.7, ALL, 4);
        assert_perfect(thickness, 9000, 0.7, INVENTORY, 5);
    }
}

static void other_pieces_are_perfect(void **state)
{
    (void)state;
    static const char *const sets[] = {"pentominoes", "dominoes", "trominoes", "T,L",
                                       "hexominoes",  "2x3,L4",   "4x8,1x7"};
    for (size_t i = 0; i < OM_LENGTH(sets); i++) {
        struct planted planted = plant(70, 60, 0.5, sets[i], i);
        assert_int_equal(checked_cover(planted.puzzle, true, 0).errors, 0);
        planted_free(planted);
    }
}

static void a_flawed_part_leaves_the_others_perfect(void **state)
{
    (void)state;
    struct planted planted = plant(300, 280, 0.6, NO_O_OR_I, 6);
    omino_grid *grid;
    assert_ok(om_grid_new_empty(310, 280, &grid, NULL));
    for (int y = 0; y < 280; y++)
        for (int x = 0; x < 310; x++)
            if (omino_grid_cell(planted.puzzle.target, x, y) || (x == 309 && y % 10 == 0))
                om_grid_set(grid, x, y);
    omino_summary summary = checked_cover((struct puzzle){grid, planted.puzzle.pieces}, true, 0);
    assert_int_equal(summary.errors, 28);
    assert_true(summary.optimal);
    omino_grid_free(grid);
    planted_free(planted);
}

/* Windows disagree along their seams, and repairs cross those. */
static void seams_lead_to_no_false_refutation(void **state)
{
    (void)state;
    assert_perfect(560, 400, 0.6, FORBIDDEN, 1);
}

static void flipped_cells_do_only_local_damage(void **state)
{
    (void)state;
    enum { SIDE = 400, FLIPS = 3 };
    for (int percent = 55; percent <= 60; percent += 5) {
        struct planted planted = plant(SIDE, SIDE, percent / 100.0, ALL_SHAPES, percent);
        struct om_random random = om_random_from(percent);
        for (int flip = 0; flip < FLIPS; flip++) {
            int x = (int)om_random_below(&random, SIDE), y = (int)om_random_below(&random, SIDE);
            om_grid_row(planted.puzzle.target, y)[x >> 6] ^= UINT64_C(1) << (x & 63);
        }
        omino_summary summary = checked_cover(planted.puzzle, true, 1200000);
        assert_in_range(summary.errors, 1, 3 * FLIPS);
        assert_in_range(summary.lower_bound, 1, FLIPS);
        planted_free(planted);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_targets_are_perfect_in_every_variant),
        cmocka_unit_test(targets_of_many_blocks_are_perfect),
        cmocka_unit_test(the_hard_band_is_perfect),
        cmocka_unit_test(thin_targets_are_perfect),
        cmocka_unit_test(other_pieces_are_perfect),
        cmocka_unit_test(a_flawed_part_leaves_the_others_perfect),
        cmocka_unit_test(seams_lead_to_no_false_refutation),
        cmocka_unit_test(flipped_cells_do_only_local_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
