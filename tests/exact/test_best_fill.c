#include "base/bits.h"
#include "exact/best_fill.h"
#include "support/check.h"
#include "support/puzzles.h"

#include <math.h>

static struct om_fill_request request_for(struct puzzle puzzle, bool overhang)
{
    return (struct om_fill_request){.target = puzzle.target,
                                    .overhang = overhang,
                                    .errors_to_beat = OM_NO_INCUMBENT,
                                    .steps = UINT64_MAX};
}

/* The placements are checked here, and are gone afterwards. */
static struct om_fill fill_with(struct puzzle puzzle, struct om_fill_request request)
{
    struct om_run run;
    assert_ok(om_run_start(&run, NULL, INFINITY, NULL));
    struct om_filler *filler = om_filler_new(puzzle.pieces);
    struct om_fill fill;
    require(filler && om_best_fill(filler, &request, &run, &fill));
    if (fill.found)
        assert_int_equal(fill.errors, recount_errors(puzzle, fill.placements, fill.piece_count,
                                                     request.overhang));
    om_filler_free(filler);
    return fill;
}

static bool has_mixed_sizes(struct puzzle puzzle)
{
    const omino_pieces *pieces = puzzle.pieces;
    uint64_t sizes = 0;
    for (int shape = 0; shape < pieces->shape_count; shape++)
        if (pieces->pieces[pieces->piece_of_shape[shape]].stock > 0)
            sizes |= UINT64_C(1) << pieces->shapes[shape].cell_count;
    return om_bit_count(sizes) > 1;
}

static void errors_bound_and_pieces_equal_a_naive_search(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    for (int round = 0; round < 4000; round++) {
        struct puzzle puzzle = random_puzzle(&random, 25);
        bool overhang = round % 2;
        struct naive_best best = naive_best_cover(puzzle, overhang);
        struct om_fill fill = fill_with(puzzle, request_for(puzzle, overhang));
        assert_true(fill.found);
        assert_int_equal(fill.errors, best.errors);
        assert_int_equal(fill.lower_bound, best.errors);
        if (has_mixed_sizes(puzzle))
            assert_int_equal(fill.piece_count, best.pieces);
        puzzle_free(puzzle);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_bound_and_pieces_equal_a_naive_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
