/* Few and rigid pieces on large regions. */
#include "base/bits.h"
#include "base/error.h"
#include "support/check.h"
#include "support/covers.h"

#include <stdio.h>

static void assert_optimum(const char *target, const char *pieces, int errors)
{
    struct puzzle puzzle = read_puzzle(target, pieces);
    omino_summary summary = checked_cover(puzzle, false, 20000000);
    if (summary.errors != errors || !summary.optimal)
        fail_msg("%s with %s: %d errors", target, pieces, (int)summary.errors);
    puzzle_free(puzzle);
}

static void rectangles_are_tiled_whenever_they_can_be(void **state)
{
    (void)state;
    assert_optimum("600x600", "O", 0);
    assert_optimum("301x300", "1x3", 0);
    assert_optimum("300x260", "T", 0);
    assert_optimum("300x262", "L", 0);
    assert_optimum("100x100", "Y5", 0);
    assert_optimum("3x4800", "L4", 0);
    assert_optimum("101x101", "O", 201);
    assert_optimum("102x102", "I", 4);
}

static void strips_reach_the_optimum_either_way_round(void **state)
{
    (void)state;
    for (int width = 1; width <= 7; width++)
        for (int length = 9001; length <= 9002; length++) {
            char down[20], across[20];
            snprintf(down, sizeof down, "%dx%d", width, length);
            snprintf(across, sizeof across, "%dx%d", length, width);
            assert_optimum(down, "tetrominoes", width * length % 4);
            assert_optimum(across, "tetrominoes", width * length % 4);
        }
}

static void limited_pieces_do_not_spoil_the_plentiful_ones(void **state)
{
    (void)state;
    assert_optimum("240x240", "S:4000,O", 0);
    assert_optimum("240x240", "T:90,J:70,I", 0);
    assert_optimum("240x240", "2x4:900,1x1", 0);
}

/* Boxes are of little use here, and the local search must not wait for them. */
static void easy_pieces_are_laid_at_once_on_a_plain_target(void **state)
{
    (void)state;
    struct puzzle counted = read_puzzle("200x200", "T:5000,L4:5000");
    assert_int_equal(checked_cover(counted, false, 1000000).errors, 0);
    puzzle_free(counted);
    struct puzzle floor = noise_puzzle(300, 98, "L4,T", 1);
    assert_true(checked_cover(floor, true, 1000000).optimal);
    puzzle_free(floor);
}

/* From OEIS A355477 and A214294. */
static void small_squares_reach_the_known_packings(void **state)
{
    (void)state;
    static const struct {
        const char *target, *pieces;
        int count;
    } cases[] = {{"18x18", "S,Z", 77}, {"20x20", "V5", 77}};
    for (size_t i = 0; i < OM_LENGTH(cases); i++) {
        struct puzzle puzzle = read_puzzle(cases[i].target, cases[i].pieces);
        assert_int_equal(checked_cover(puzzle, false, 1500000).pieces, cases[i].count);
        puzzle_free(puzzle);
    }
}

/* ---- Regions that were built from the pieces ---- */

static const char *const rigid_pieces[] = {"1x2", "1x3", "L3", "I",  "O",  "T",  "S",
                                           "L",   "P5",  "Y5", "X5", "U5", "N5", "2x3"};

/* One or two. */
static void choose_pieces(struct om_random *random, char *list, size_t size)
{
    uint32_t count = OM_LENGTH(rigid_pieces), first = om_random_below(random, count);
    uint32_t second = om_random_below(random, 2 * count);
    bool is_alone = second >= count || second == first;
    snprintf(list, size, "%s%s%s", rigid_pieces[first], is_alone ? "" : ",",
             is_alone ? "" : rigid_pieces[second]);
}

static void assert_perfect(struct puzzle puzzle, const char *pieces, int round)
{
    if (checked_cover(puzzle, round % 2, 100000000).errors)
        fail_msg("round %d, with %s, is not perfect", round, pieces);
}

static void a_region_of_dropped_pieces_is_perfect(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    for (int round = 0; round < 50; round++) {
        char pieces[20];
        choose_pieces(&random, pieces, sizeof pieces);
        int width = 8 + (int)om_random_below(&random, 70);
        int height = 8 + (int)om_random_below(&random, 70);
        struct planted planted = plant(width, height, 0.4 + round % 4 / 10.0, pieces, round);
        assert_perfect(planted.puzzle, pieces, round);
        planted_free(planted);
    }
}

static bool lies_in_disc(const struct om_shape *shape, struct om_placement at, int side)
{
    for (int k = 0; k < shape->cell_count; k++) {
        int x = 2 * (at.x + shape->cells[k].x) + 1 - side;
        int y = 2 * (at.y + shape->cells[k].y) + 1 - side;
        if (x * x + y * y > (side - 8) * (side - 8))
            return false;
    }
    return true;
}

/* The pieces of a square's cover that lie within a disc: a plain region with a ragged edge. */
static void a_region_of_packed_pieces_is_perfect(void **state)
{
    (void)state;
    struct om_random random = om_random_from(2);
    for (int round = 0; round < 30; round++) {
        char pieces[20];
        choose_pieces(&random, pieces, sizeof pieces);
        int side = 16 + (int)om_random_below(&random, 20);
        struct puzzle square = noise_puzzle(side, 100, pieces, 1);
        struct puzzle disc = noise_puzzle(side, 0, pieces, 1);
        omino_run run = untimed_run(1, 100000);
        omino_tiling *cover = checked_tiling(square, false, &run);
        for (int64_t i = 0; i < cover->summary.pieces; i++) {
            struct om_placement at = cover->placements[i];
            const struct om_shape *shape = &square.pieces->shapes[at.shape];
            for (int k = 0; k < shape->cell_count && lies_in_disc(shape, at, side); k++)
                om_grid_set(disc.target, at.x + shape->cells[k].x, at.y + shape->cells[k].y);
        }
        assert_perfect(disc, pieces, round);
        omino_tiling_free(cover);
        puzzle_free(square);
        puzzle_free(disc);
    }
}

/* Without probes and the heights modulo 8, its repairs take many times as many steps. */
static void dense_planted_l_tetrominoes_are_perfect(void **state)
{
    (void)state;
    struct planted planted = plant(150, 150, 0.7, "L4", 1);
    assert_int_equal(checked_cover(planted.puzzle, false, 4000000).errors, 0);
    planted_free(planted);
}

/* ---- More work is never worse ---- */

static int64_t greedy_errors(struct puzzle puzzle, bool overhang)
{
    omino_tile_options options = {sizeof options, .method = OMINO_METHOD_GREEDY,
                                  .overhang = overhang, .pieces = puzzle.pieces};
    omino_run run = untimed_run(1, 0);
    omino_tiling *cover;
    assert_ok(omino_tile(puzzle.target, &options, &run, &cover, NULL));
    int64_t errors = cover->summary.errors;
    omino_tiling_free(cover);
    return errors;
}

static void assert_work_only_helps(struct puzzle puzzle, bool overhang, uint64_t most_work)
{
    omino_summary last = {.errors = greedy_errors(puzzle, overhang), .pieces = INT64_MAX};
    int64_t bound = 0;
    for (uint64_t work = 1; work <= most_work; work *= 5) {
        omino_summary summary = checked_cover(puzzle, overhang, work);
        require(summary.errors < last.errors ||
                (summary.errors == last.errors && summary.pieces <= last.pieces));
        bound = OM_MAX(bound, summary.lower_bound);
        last = summary;
    }
    require(bound <= last.errors);
}

static void more_work_is_never_worse_and_none_is_worse_than_greedy(void **state)
{
    (void)state;
    static const char *const sets[] = {"T", "S,Z", "tetrominoes", "T:90,L4:200,2x3,1x1:5",
                                       "Y5:40,P5:60"};
    static const int percents[] = {65, 98, 100};
    for (size_t i = 0; i < OM_LENGTH(sets) * OM_LENGTH(percents); i++) {
        struct puzzle puzzle = noise_puzzle(37 + (int)i, percents[i % 3], sets[i / 3], i);
        assert_work_only_helps(puzzle, i % 2, 400000);
        puzzle_free(puzzle);
    }
    struct puzzle small = read_puzzle("7x6", "1x3,#./##/#./##:1,1x1");
    assert_work_only_helps(small, false, 400000);
    puzzle_free(small);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rectangles_are_tiled_whenever_they_can_be),
        cmocka_unit_test(strips_reach_the_optimum_either_way_round),
        cmocka_unit_test(limited_pieces_do_not_spoil_the_plentiful_ones),
        cmocka_unit_test(easy_pieces_are_laid_at_once_on_a_plain_target),
        cmocka_unit_test(small_squares_reach_the_known_packings),
        cmocka_unit_test(a_region_of_dropped_pieces_is_perfect),
        cmocka_unit_test(a_region_of_packed_pieces_is_perfect),
        cmocka_unit_test(dense_planted_l_tetrominoes_are_perfect),
        cmocka_unit_test(more_work_is_never_worse_and_none_is_worse_than_greedy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
