#include "base/bits.h"
#include "exact/best_fill.h"
#include "plan/count.h"
#include "support/check.h"
#include "support/puzzles.h"

#include <math.h>

static struct om_fill_request request_for(struct puzzle puzzle, bool overhang)
{
    return (struct om_fill_request){.problem = {puzzle.target, puzzle.pieces, overhang},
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
                                                     request.problem.overhang));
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
    for (int round = 0; round < 3000; round++) {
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

static void assert_proves(struct puzzle puzzle, bool overhang, int64_t errors)
{
    struct om_fill fill = fill_with(puzzle, request_for(puzzle, overhang));
    assert_true(fill.found);
    assert_int_equal(fill.errors, errors);
    assert_int_equal(fill.lower_bound, errors);
}

/* The naive search sets the sizes: it is slow with overhang, and slower still with counts. */
static void targets_up_to_8x10_equal_a_naive_search(void **state)
{
    (void)state;
    static const struct {
        const char *pieces;
        int width, height, percent;
        bool overhang;
    } cases[] = {
        {"tetrominoes", 8, 10, 50, false}, {"tetrominoes", 8, 10, 75, false},
        {"tetrominoes", 8, 10, 65, true},  {"pentominoes", 8, 10, 65, false},
        {"pentominoes", 6, 7, 60, true},   {"T:6,L4", 8, 10, 65, false},
        {"trominoes", 8, 10, 50, true},    {"tetrominoes:2", 8, 10, 55, false},
        {"tetrominoes:1", 5, 6, 65, true}, {"pentominoes:1", 8, 10, 50, false},
        {"pentominoes:1", 5, 6, 65, true}, {"L3:2,1x4,P5:3", 6, 7, 65, true},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct om_random random = om_random_from(2);
        for (int round = 0; round < 2; round++) {
            struct puzzle puzzle = read_puzzle("1x1", cases[i].pieces);
            omino_grid_free(puzzle.target);
            puzzle.target =
                noisy_target(&random, cases[i].width, cases[i].height, cases[i].percent);
            assert_proves(puzzle, cases[i].overhang,
                          naive_best_cover(puzzle, cases[i].overhang).errors);
            puzzle_free(puzzle);
        }
    }
}

static void a_search_that_is_cut_short_keeps_a_true_bound(void **state)
{
    (void)state;
    struct om_random random = om_random_from(3);
    int open = 0;
    for (int round = 0; round < 1500; round++) {
        struct puzzle puzzle = random_puzzle(&random, 25);
        struct om_fill_request request = request_for(puzzle, round % 2);
        int errors = naive_best_cover(puzzle, request.problem.overhang).errors;
        request.steps = om_random_below(&random, 2000);
        struct om_fill fill = fill_with(puzzle, request);
        assert_true(fill.found && fill.lower_bound <= errors && errors <= fill.errors);
        open += fill.lower_bound < fill.errors;

        request = request_for(puzzle, request.problem.overhang);
        request.errors_to_beat = errors;
        fill = fill_with(puzzle, request);
        assert_false(fill.found);
        assert_int_equal(fill.lower_bound, errors);
        puzzle_free(puzzle);
    }
    assert_true(open > 100);
}

static void classic_puzzles_take_few_steps(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"10x6", "pentominoes:1"},
        {"3x20", "pentominoes:1"},
        {"15x4", "pentominoes:1"},
        {"########/########/########/###..###/###..###/########/########/########",
         "pentominoes:1"},
        {".#####./######./###.###/#######/#######/#######/###....",
         "2x3:1,L5:1,N5:1,P5:1,U5:1,V5:1,Y5:1,Z5:1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct puzzle puzzle = read_puzzle(cases[i][0], cases[i][1]);
        struct om_fill_request request = request_for(puzzle, true);
        request.steps = 1000000;
        assert_int_equal(fill_with(puzzle, request).errors, 0);
        puzzle_free(puzzle);
    }
}

/* Boxes of 60 cells with scattered holes, so tight that the exact-cover search gets its turns. */
static void a_perfect_fill_is_found_just_when_the_count_is_not_0(void **state)
{
    (void)state;
    struct om_random random = om_random_from(4);
    int tileable = 0, rounds = 24;
    for (int round = 0; round < rounds; round++) {
        struct puzzle puzzle = read_puzzle("3x21", "pentominoes:1");
        while (om_grid_count(puzzle.target) > 60)
            *om_grid_row(puzzle.target, (int)om_random_below(&random, 21)) &=
                ~(UINT64_C(1) << om_random_below(&random, 3));
        omino_count_options options = {sizeof options, .pieces = puzzle.pieces};
        struct om_count count;
        assert_ok(om_count(puzzle.target, &options, NULL, OM_COUNT_SWEEP, &count, NULL));
        struct om_fill_request request = request_for(puzzle, false);
        request.errors_to_beat = 1;
        struct om_fill fill = fill_with(puzzle, request);
        assert_int_equal(fill.found, count.all.length > 0);
        assert_int_equal(fill.lower_bound == 0, fill.found);
        tileable += fill.found;
        om_count_free(&count);
        puzzle_free(puzzle);
    }
    assert_true(tileable > 2 && tileable < rounds - 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_bound_and_pieces_equal_a_naive_search),
        cmocka_unit_test(targets_up_to_8x10_equal_a_naive_search),
        cmocka_unit_test(a_search_that_is_cut_short_keeps_a_true_bound),
        cmocka_unit_test(classic_puzzles_take_few_steps),
        cmocka_unit_test(a_perfect_fill_is_found_just_when_the_count_is_not_0),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
