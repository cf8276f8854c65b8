#include "support/check.h"
#include "support/puzzles.h"

#include "omino/check.h"
#include "omino/gen.h"

#include <math.h>

enum { SIDE = 70 };

static omino_tiling *plant(double density, const omino_pieces *pieces, uint64_t seed)
{
    omino_gen_options options = {sizeof options, density, pieces};
    omino_grid *target;
    omino_tiling *solution;
    assert_ok(omino_gen(SIDE, SIDE, &options, &(omino_run){sizeof(omino_run), .seed = seed},
                        &target, &solution, NULL));
    omino_grid_free(target);
    return solution;
}

static void the_solution_is_perfect_and_keeps_the_counts(void **state)
{
    (void)state;
    const char *lists[] = {"tetrominoes", "pentominoes", "T:3,1x1:2", "1x64,2x2"};
    static uint32_t numbers[SIDE * SIDE];
    for (int i = 0; i < 8; i++) {
        struct puzzle puzzle = read_puzzle("1x1", lists[i / 2]);
        omino_tiling *solution = plant(i % 2 ? 1 : 0.4, puzzle.pieces, i);
        omino_tiling_numbers(solution, numbers);
        omino_check_options options = {sizeof options, false, puzzle.pieces};
        int64_t missing;
        assert_ok(omino_check(solution->target, numbers, &options, &missing, NULL, NULL));
        assert_int_equal(missing, 0);
        assert_true(solution->summary.pieces >= 5);
        omino_tiling_free(solution);
        puzzle_free(puzzle);
    }
}

static void the_seed_fixes_the_target(void **state)
{
    (void)state;
    omino_tiling *first = plant(0.5, NULL, 1), *again = plant(0.5, NULL, 1),
                 *other = plant(0.5, NULL, 2);
    assert_int_equal(first->summary.pieces, SIDE * SIDE / 8);
    size_t size = first->summary.pieces * sizeof *first->placements;
    assert_memory_equal(first->placements, again->placements, size);
    assert_memory_not_equal(first->placements, other->placements, size);
    omino_tiling_free(first);
    omino_tiling_free(again);
    omino_tiling_free(other);
}

/* The coursework's way, with every draw made. Gives the number of pieces. */
static int plant_naively(const omino_pieces *pieces, int attempts, struct om_random *random)
{
    bool taken[SIDE][SIDE] = {{false}};
    int planted = 0;
    for (int attempt = 0; attempt < attempts; attempt++)
        for (int draw = 0, free_cells = 0; draw < 1000 && free_cells < 4; draw++) {
            int x = (int)om_random_below(random, SIDE), y = (int)om_random_below(random, SIDE);
            const struct om_shape *shape = &pieces->shapes[om_random_below(random, 19)];
            const struct om_cell *cells = shape->cells;
            if (x + shape->width > SIDE || y + shape->height > SIDE)
                continue;
            for (free_cells = 0;
                 free_cells < 4 && !taken[y + cells[free_cells].y][x + cells[free_cells].x];)
                free_cells++;
            for (int i = 0; free_cells == 4 && i < 4; i++)
                taken[y + cells[i].y][x + cells[i].x] = true;
            planted += free_cells == 4;
        }
    return planted;
}

static void a_crowded_grid_jams_where_the_naive_draws_do(void **state)
{
    (void)state;
    enum { ROUNDS = 16 };
    omino_pieces *pieces = om_pieces_tetrominoes();
    require(pieces);
    struct om_random random = om_random_from(1);
    double difference = 0;
    for (int round = 0; round < ROUNDS; round++) {
        omino_tiling *solution = plant(0.9, NULL, round);
        difference +=
            (double)solution->summary.pieces - plant_naively(pieces, SIDE * SIDE * 9 / 40, &random);
        omino_tiling_free(solution);
    }
    assert_true(fabs(difference / ROUNDS) < 5); /* of about 1000 */
    omino_pieces_free(pieces);
}

static void the_caller_learns_of_a_shortfall(void **state)
{
    (void)state;
    for (int is_dense = 0; is_dense < 2; is_dense++) {
        bool fell_short = !is_dense;
        omino_gen_options options = {sizeof options, is_dense ? 0.95 : 0.5, NULL, &fell_short};
        omino_grid *target;
        assert_ok(omino_gen(SIDE, SIDE, &options, NULL, &target, NULL, NULL));
        assert_int_equal(fell_short, is_dense);
        omino_grid_free(target);
    }
}

static bool cancel(const omino_progress *progress, void *context)
{
    (void)progress, (void)context;
    return false;
}

static void a_run_that_is_cut_short_says_so_and_gives_its_pieces(void **state)
{
    (void)state;
    const omino_run runs[] = {{sizeof *runs, .progress = cancel}, {sizeof *runs, .seconds = 1e-9}};
    const omino_status statuses[] = {OMINO_CANCELLED, OMINO_LIMIT};
    for (int i = 0; i < 2; i++) {
        omino_grid *target;
        omino_tiling *solution;
        assert_int_equal(omino_gen(200, 200, NULL, &runs[i], &target, &solution, NULL),
                         statuses[i]);
        assert_in_range(solution->summary.pieces, 1, 4999);
        omino_tiling_free(solution);
        omino_grid_free(target);
    }
}

static void a_bad_density_is_refused(void **state)
{
    (void)state;
    omino_gen_options options = {sizeof options, NAN};
    omino_grid *target;
    omino_error error;
    assert_refused(omino_gen(5, 5, &options, NULL, &target, NULL, &error), &error, "density");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_solution_is_perfect_and_keeps_the_counts),
        cmocka_unit_test(the_seed_fixes_the_target),
        cmocka_unit_test(a_crowded_grid_jams_where_the_naive_draws_do),
        cmocka_unit_test(the_caller_learns_of_a_shortfall),
        cmocka_unit_test(a_run_that_is_cut_short_says_so_and_gives_its_pieces),
        cmocka_unit_test(a_bad_density_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
