/* Mixed covers keep every rule, and look mixed by measures that the mixer does not share. */
#include "base/bits.h"
#include "omino/check.h"
#include "support/check.h"
#include "support/covers.h"

#include <stdlib.h>
#include <string.h>

#define EXACT_STOCK "1x1:160,1x2:170,2x2:190,2x3:190"

static omino_status cover(struct puzzle puzzle, const omino_tiling *start, uint64_t flags,
                          const omino_run *run, omino_tiling **out)
{
    omino_tile_options options = OMINO_TILE_DEFAULTS;
    options.pieces = puzzle.pieces;
    options.start = start;
    options.flags = flags;
    return omino_tile(puzzle.target, &options, run, out, NULL);
}

static uint32_t *numbers_of(const omino_tiling *tiling)
{
    uint32_t *numbers = calloc((size_t)tiling->summary.width * tiling->summary.height, 4);
    assert_non_null(numbers);
    omino_tiling_numbers(tiling, numbers);
    return numbers;
}

static int64_t copies_in(const omino_tiling *tiling, int kind, struct om_rectangle box)
{
    int64_t copies = 0;
    for (int64_t i = 0; i < tiling->summary.pieces; i++) {
        struct om_placement at = tiling->placements[i];
        const struct om_shape *shape = &tiling->pieces->shapes[at.shape];
        int x = at.x + shape->width / 2, y = at.y + shape->height / 2;
        copies += om_placement_kind(tiling, i) == kind && x >= box.left && x < box.right &&
                  y >= box.top && y < box.bottom;
    }
    return copies;
}

static int64_t copies_of(const omino_tiling *tiling, int kind)
{
    return copies_in(tiling, kind, (struct om_rectangle){0, 0, INT32_MAX, INT32_MAX});
}

static omino_tiling *checked_mix(struct puzzle puzzle, const omino_tiling *start, omino_run run)
{
    omino_tiling *tiling;
    assert_ok(cover(puzzle, start, OMINO_TILE_MIX, &run, &tiling));
    omino_check_options rules = OMINO_CHECK_DEFAULTS;
    rules.pieces = puzzle.pieces;
    rules.start = start;
    uint32_t *numbers = numbers_of(tiling);
    int64_t missing, excess, price = 0;
    assert_ok(omino_check(puzzle.target, numbers, &rules, &missing, &excess, NULL));
    free(numbers);
    assert_int_equal(missing, tiling->summary.missing);
    assert_int_equal(excess, tiling->summary.excess);
    for (int i = 0; i < puzzle.pieces->kind_count; i++) {
        const struct om_kind *kind = &puzzle.pieces->kinds[i];
        assert_in_range(copies_of(tiling, i), kind->least, kind->stock);
        price += copies_of(tiling, i) * kind->price;
    }
    assert_int_equal(price, tiling->summary.price);
    assert_true(tiling->summary.price_bound <= price);
    return tiling;
}

static omino_tiling *mix_and_free(struct puzzle puzzle)
{
    omino_tiling *tiling = checked_mix(puzzle, NULL, untimed_run(1, 0));
    puzzle_free(puzzle);
    assert_int_equal(tiling->summary.errors, 0);
    assert_int_equal(tiling->summary.stopped, OMINO_STOP_OPTIMAL);
    return tiling;
}

static void assert_near(int64_t value, double aim, int percent)
{
    assert_in_range(100 * value, (int64_t)((100 - percent) * aim),
                    (int64_t)((100 + percent) * aim));
}

static void assert_even_quarters(const omino_tiling *tiling, int kind, int percent)
{
    int width = tiling->summary.width / 2, height = tiling->summary.height / 2;
    for (int quarter = 0; quarter < 4; quarter++) {
        int left = quarter % 2 * width, top = quarter / 2 * height;
        struct om_rectangle box = {left, top, left + width, top + height};
        assert_near(copies_in(tiling, kind, box), (double)copies_of(tiling, kind) / 4, percent);
    }
}

struct looks {
    int longest_joint, crossings, like_neighbours;
};

static struct looks looks_of(const omino_tiling *tiling)
{
    struct looks looks = {0};
    uint32_t *numbers = numbers_of(tiling);
    int width = tiling->summary.width, height = tiling->summary.height;
    for (int turn = 0; turn < 2; turn++) {
        int along = turn ? width : 1, across = turn ? 1 : width;
        for (int line = 1; line < (turn ? width : height); line++)
            for (int i = 0, run = 0; i < (turn ? height : width); i++) {
                const uint32_t *at = numbers + line * across + i * along;
                run = *at != at[-across] ? run + 1 : 0;
                looks.longest_joint = OM_MAX(looks.longest_joint, run);
                looks.crossings +=
                    turn && run > 1 && *at != at[-along] && at[-across] != at[-across - along];
                looks.like_neighbours += run && om_placement_kind(tiling, *at - 1) ==
                                                    om_placement_kind(tiling, at[-across] - 1);
            }
    }
    free(numbers);
    return looks;
}

static void an_exact_stock_is_spread_evenly_with_short_joints(void **state)
{
    (void)state;
    omino_tiling *floor = mix_and_free(read_puzzle("60x40", EXACT_STOCK));
    for (int kind = 0; kind < 4; kind++)
        assert_even_quarters(floor, kind, 20);
    assert_in_range(looks_of(floor).longest_joint, 0, 10);
    assert_in_range(looks_of(floor).crossings, 0, 20);
    omino_tiling_free(floor);
}

static void the_few_small_tiles_of_a_tight_stock_reach_every_quarter(void **state)
{
    (void)state;
    omino_tiling *floor = mix_and_free(read_puzzle("80x50", "1x1:400,3x3:400"));
    assert_even_quarters(floor, 0, 50);
    omino_tiling_free(floor);
}

static void pieces_without_counts_come_in_like_numbers(void **state)
{
    (void)state;
    omino_tiling *floor = mix_and_free(read_puzzle("60x40", "tetrominoes"));
    for (int kind = 0; kind < 7; kind++)
        assert_near(copies_of(floor, kind), 600.0 / 7, 5);
    omino_tiling_free(floor);
}

static void ample_counts_are_used_in_proportion(void **state)
{
    (void)state;
    omino_tiling *floor = mix_and_free(read_puzzle("48x40", "2x2:200,2x4:400,4x4:200,4x6:100"));
    for (int kind = 0; kind < 4; kind++)
        assert_near(copies_of(floor, kind), (double)floor->pieces->kinds[kind].stock / 5, 15);
    omino_tiling_free(floor);
}

static void a_scarce_piece_is_used_up_all_over_the_floor(void **state)
{
    (void)state;
    omino_tiling *floor = mix_and_free(read_puzzle("40x30", "1x1,1x2,2x2,3x3:16@9"));
    assert_int_equal(copies_of(floor, 3), 16);
    assert_even_quarters(floor, 3, 50);
    omino_tiling_free(floor);
}

static void dominoes_lie_both_ways_alike(void **state)
{
    (void)state;
    omino_tiling *floor = mix_and_free(read_puzzle("30x20", "1x2"));
    int upright = 0;
    for (int i = 0; i < 300; i++)
        upright += floor->placements[i].shape;
    assert_near(upright, 150, 5);
    assert_in_range(looks_of(floor).longest_joint, 0, 12);
    omino_tiling_free(floor);
}

static void kinds_of_one_shape_are_spread_and_kept_apart(void **state)
{
    (void)state;
    for (int kinds = 2; kinds <= 4; kinds += 2) {
        struct puzzle puzzle = read_puzzle("20x20", kinds == 2 ? "1x1:200" : "1x1:100@3");
        for (int kind = 1; kind < kinds; kind++)
            assert_true(om_pieces_add_kind(puzzle.pieces, 0, "fabric", 400 / kinds));
        omino_tiling *quilt = mix_and_free(puzzle);
        for (int kind = 0; kind < kinds; kind++)
            assert_even_quarters(quilt, kind, 25);
        /* Of 760 seams. A shuffle of two kinds has 380, and a chessboard none. */
        assert_in_range(looks_of(quilt).like_neighbours, kinds == 2 ? 100 : 0,
                        kinds == 2 ? 300 : 20);
        omino_tiling_free(quilt);
    }
}

static void each_seed_gives_its_own_floor(void **state)
{
    (void)state;
    struct puzzle puzzle = read_puzzle("12x12", "tetrominoes");
    omino_run run = untimed_run(1, 0);
    omino_tiling *first = checked_mix(puzzle, NULL, run);
    run.seed++;
    omino_tiling *second = checked_mix(puzzle, NULL, run);
    assert_memory_not_equal(first->placements, second->placements, 36 * sizeof *first->placements);
    omino_tiling_free(first);
    omino_tiling_free(second);
    puzzle_free(puzzle);
}

static void assert_no_worse_than_unmixed(struct puzzle puzzle, const omino_tiling *start)
{
    omino_run run = untimed_run(1, 60000);
    omino_tiling *plain, *mixed = checked_mix(puzzle, start, run);
    assert_ok(cover(puzzle, start, 0, &run, &plain));
    assert_int_equal(mixed->summary.errors, plain->summary.errors);
    assert_true(mixed->summary.price_bound <= plain->summary.price);
    omino_tiling_free(plain);
    omino_tiling_free(mixed);
    puzzle_free(puzzle);
}

static void random_puzzles_keep_their_errors_and_counts(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    for (int round = 0; round < 100; round++)
        assert_no_worse_than_unmixed(random_puzzle(&random, 64), NULL);
    assert_no_worse_than_unmixed(noise_puzzle(140, 90, "1x1:200,1x2,2x2,2x3:900", 1), NULL);
    assert_no_worse_than_unmixed(read_puzzle("10x6", "pentominoes:1"), NULL);
}

static void least_counts_optional_cells_and_a_start_are_kept(void **state)
{
    (void)state;
    struct planted begun = plant(10, 6, 0.2, "T,O", 1);
    const char *room = "??########/??########/##########/####.#####/##########/?#########";
    assert_no_worse_than_unmixed(read_puzzle(room, "T:4..6,O,L3@2,1x2:3"), begun.solution);
    planted_free(begun);
}

static void no_piece_crosses_colours(void **state)
{
    (void)state;
    struct puzzle puzzle = read_puzzle("24x24", "1x1,1x2,2x2:30,L3");
    assert_true(om_grid_add_colors(puzzle.target, &(struct om_palette){3, {0, 0xff, 0xff00}}));
    for (int cell = 0; cell < 24 * 24; cell++)
        puzzle.target->colors->of_cell[cell] = (cell % 24 + cell / 48) / 7 % 3;
    omino_tiling *mosaic = mix_and_free(puzzle);
    assert_near(copies_of(mosaic, 0), (double)copies_of(mosaic, 3), 10);
    omino_tiling_free(mosaic);
}

static void a_search_that_uses_all_its_work_is_still_mixed(void **state)
{
    (void)state;
    struct puzzle puzzle = read_puzzle("61x41", "T,L4");
    omino_tiling *floor = checked_mix(puzzle, NULL, untimed_run(1, 100000));
    assert_false(floor->summary.optimal);
    assert_int_equal(floor->summary.stopped, OMINO_STOP_WORK);
    assert_near(copies_of(floor, 0), (double)copies_of(floor, 1), 10);
    omino_tiling_free(floor);
    puzzle_free(puzzle);
}

static bool cancel_mixing(const omino_progress *progress, void *context)
{
    (void)context;
    return strcmp(progress->stage, "mixing") != 0;
}

static void a_cancelled_mix_keeps_the_counts(void **state)
{
    (void)state;
    struct puzzle puzzle = read_puzzle("300x200", "1x1:4000,1x2:4250,2x2:4750,2x3:4750");
    omino_run run = untimed_run(1, 0);
    run.progress = cancel_mixing;
    omino_tiling *floor = checked_mix(puzzle, NULL, run);
    assert_int_equal(floor->summary.errors, 0);
    assert_int_equal(floor->summary.stopped, OMINO_STOP_INTERRUPT);
    omino_tiling_free(floor);
    puzzle_free(puzzle);
}

static void an_unknown_flag_is_refused(void **state)
{
    (void)state;
    struct puzzle puzzle = read_puzzle("4x4", "T");
    omino_tiling *tiling;
    assert_int_equal(cover(puzzle, NULL, 2 * OMINO_TILE_MIX, NULL, &tiling), OMINO_BAD_INPUT);
    puzzle_free(puzzle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exact_stock_is_spread_evenly_with_short_joints),
        cmocka_unit_test(the_few_small_tiles_of_a_tight_stock_reach_every_quarter),
        cmocka_unit_test(pieces_without_counts_come_in_like_numbers),
        cmocka_unit_test(ample_counts_are_used_in_proportion),
        cmocka_unit_test(a_scarce_piece_is_used_up_all_over_the_floor),
        cmocka_unit_test(dominoes_lie_both_ways_alike),
        cmocka_unit_test(kinds_of_one_shape_are_spread_and_kept_apart),
        cmocka_unit_test(each_seed_gives_its_own_floor),
        cmocka_unit_test(random_puzzles_keep_their_errors_and_counts),
        cmocka_unit_test(least_counts_optional_cells_and_a_start_are_kept),
        cmocka_unit_test(no_piece_crosses_colours),
        cmocka_unit_test(a_search_that_uses_all_its_work_is_still_mixed),
        cmocka_unit_test(a_cancelled_mix_keeps_the_counts),
        cmocka_unit_test(an_unknown_flag_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
