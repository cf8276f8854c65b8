/* What the threads find together is what one finds alone. */
#include "omino/omino.h"
#include "support/check.h"
#include "support/puzzles.h"

static void assert_same_packing(const char *target, const char *pieces, bool best)
{
    struct puzzle puzzle = read_puzzle(target, pieces);
    omino_pack_options options = {sizeof options, best, puzzle.pieces};
    omino_tiling *alone, *together;
    omino_run run = {sizeof run, .threads = 1, .seed = 1, .work = 1000000000};
    assert_ok(omino_pack(puzzle.target, &options, &run, &alone, NULL));
    run.threads = 3;
    assert_ok(omino_pack(puzzle.target, &options, &run, &together, NULL));
    assert_true(alone->summary.optimal);
    assert_int_equal(alone->summary.pieces, together->summary.pieces);
    assert_memory_equal(alone->placements, together->placements,
                        alone->summary.pieces * sizeof *alone->placements);
    omino_tiling_free(alone);
    omino_tiling_free(together);
    puzzle_free(puzzle);
}

static void threads_race_through_the_piece_beam(void **state)
{
    (void)state;
    assert_same_packing("18x12", "hexominoes", false);
}

static void threads_share_the_selections(void **state)
{
    (void)state;
    assert_same_packing("6x5", "X5@90,W5:2@70,T5@65,U5@50,Z5:2@61,S4:2@40,L3@11", true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_race_through_the_piece_beam),
        cmocka_unit_test(threads_share_the_selections),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
