#include "support/check.h"
#include "support/puzzles.h"

#include "omino/check.h"
#include "omino/count.h"
#include "omino/tile.h"

enum { COLORS = 3 };

static const struct om_palette palette = {COLORS, {0xff0000, 0x00ff00, 0x0000ff}};

static void paint_patches(omino_grid *grid, struct om_random *random, int side)
{
    require(om_grid_add_colors(grid, &palette));
    uint64_t salt = om_random_next(random);
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++)
            if (om_grid_get(grid, x, y))
                grid->colors->of_cell[y * grid->width + x] =
                    om_hash(salt + (uint64_t)(y / side) * grid->width + x / side) % COLORS;
}

/* The cells that the shape takes with its first cell on `cell`, or 0 if it may not lie there. */
static uint64_t cells_taken(const omino_grid *target, const struct om_shape *shape, int cell)
{
    int left = cell % target->width - shape->cells[0].x, top = cell / target->width;
    uint64_t taken = 0;
    for (int i = 0; i < shape->cell_count; i++) {
        int x = left + shape->cells[i].x, y = top + shape->cells[i].y;
        if (omino_grid_color(target, x, y) < 0 ||
            omino_grid_color(target, x, y) != omino_grid_color(target, cell % target->width, top))
            return 0;
        taken |= UINT64_C(1) << (y * target->width + x);
    }
    return taken;
}

static int most_covered(struct puzzle puzzle, int cell, uint64_t covered)
{
    if (cell == puzzle.target->width * puzzle.target->height)
        return __builtin_popcountll(covered);
    int most = most_covered(puzzle, cell + 1, covered);
    for (int i = 0; i < puzzle.pieces->shape_count; i++) {
        int64_t *stock = &puzzle.pieces->pieces[puzzle.pieces->piece_of_shape[i]].stock;
        uint64_t taken = cells_taken(puzzle.target, &puzzle.pieces->shapes[i], cell);
        if (!taken || taken & covered || !*stock)
            continue;
        --*stock;
        int found = most_covered(puzzle, cell + 1, covered | taken);
        ++*stock;
        most = found > most ? found : most;
    }
    return most;
}

static omino_summary tile_and_check(struct puzzle puzzle, omino_method method, const omino_run *run)
{
    omino_tile_options options = {sizeof options, method, true, .pieces = puzzle.pieces};
    omino_tiling *tiling;
    assert_ok(omino_tile(puzzle.target, &options, run, &tiling, NULL));
    omino_summary summary = tiling->summary;
    uint32_t *numbers = calloc((size_t)summary.width * summary.height, sizeof *numbers);
    require(numbers);
    omino_tiling_numbers(tiling, numbers);
    omino_check_options rules = {sizeof rules, true, puzzle.pieces};
    int64_t missing;
    assert_ok(omino_check(puzzle.target, numbers, &rules, &missing, NULL, NULL));
    assert_int_equal(missing, summary.errors);
    free(numbers);
    omino_tiling_free(tiling);
    return summary;
}

static void small_mosaics_get_the_true_optimum_with_shared_counts(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    for (int round = 0; round < 150; round++) {
        struct puzzle puzzle = random_puzzle(&random, 14);
        paint_patches(puzzle.target, &random, 1 + round % 3);
        int64_t optimum = om_grid_count(puzzle.target) - most_covered(puzzle, 0, 0);
        omino_summary summary = tile_and_check(puzzle, OMINO_METHOD_BEST, NULL);
        assert_int_equal(summary.errors, optimum);
        assert_int_equal(summary.lower_bound, optimum);
        assert_true(tile_and_check(puzzle, OMINO_METHOD_CLASSIC, NULL).lower_bound <= optimum);
        puzzle_free(puzzle);
    }
}

static bool cancel(const omino_progress *progress, void *context)
{
    (void)progress;
    (void)context;
    return false;
}

static void a_large_mosaic_is_tiled_in_several_stacks(void **state)
{
    (void)state;
    struct om_random random = om_random_from(2);
    struct puzzle puzzle = read_puzzle("620x620", "2x2");
    paint_patches(puzzle.target, &random, 10);
    omino_summary summary = tile_and_check(puzzle, OMINO_METHOD_GREEDY, NULL);
    assert_int_equal(summary.errors, 0);
    assert_int_equal(summary.stopped, OMINO_STOP_OPTIMAL);

    summary =
        tile_and_check(puzzle, OMINO_METHOD_GREEDY, &(omino_run){sizeof(omino_run), .work = 1000});
    assert_in_range(summary.pieces, 900, 1000);
    assert_int_equal(summary.stopped, OMINO_STOP_WORK);

    summary = tile_and_check(puzzle, OMINO_METHOD_GREEDY,
                             &(omino_run){sizeof(omino_run), .progress = cancel});
    assert_int_equal(summary.stopped, OMINO_STOP_INTERRUPT);

    omino_number *count;
    omino_error error;
    assert_refused(omino_count(puzzle.target, NULL, NULL, &count, &error), &error, "mosaic");
    puzzle_free(puzzle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_mosaics_get_the_true_optimum_with_shared_counts),
        cmocka_unit_test(a_large_mosaic_is_tiled_in_several_stacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
