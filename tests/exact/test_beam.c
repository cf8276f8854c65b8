/* The beam search, against a naive search. */
#include "exact/beam/beam.h"
#include "support/check.h"
#include "support/puzzles.h"

#include <math.h>

struct result {
    int64_t errors; /* -1 if it found no cover */
    bool is_complete;
};

static struct result search(struct puzzle puzzle, const struct om_course *course, bool overhang,
                            int width, int64_t most_errors)
{
    struct om_run run;
    assert_ok(om_run_start(&run, NULL, INFINITY, NULL));
    struct om_cover_beam *beam = om_cover_beam_new();
    struct om_cover_beam_request request = {course, width, om_losses_of(course, most_errors),
                                            UINT64_MAX};
    struct om_cover_beam_outcome outcome;
    require(beam && om_cover_beam_run(beam, &request, &run, &outcome));
    struct om_placement placements[128];
    int count = om_cover_beam_cover(beam, course->packing.cell_count, placements);
    om_cover_beam_free(beam);
    return (struct result){count < 0 ? -1 : recount_errors(puzzle, placements, count, overhang),
                           outcome.is_complete};
}

static void build(struct om_course *course, struct puzzle puzzle, bool overhang, bool relaxes)
{
    struct om_run run;
    assert_ok(om_run_start(&run, NULL, INFINITY, NULL));
    struct om_problem problem = {puzzle.target, puzzle.pieces, overhang};
    assert_ok(om_course_build(course, &problem, relaxes, NULL, &run));
}

static void a_run_that_drops_no_state_finds_the_optimum(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    struct om_course course = {0};
    for (int round = 0; round < 600; round++) {
        struct puzzle puzzle = random_puzzle(&random, 25);
        for (int piece = 0; piece < puzzle.pieces->piece_count; piece++)
            puzzle.pieces->pieces[piece].stock = OM_UNLIMITED;
        bool overhang = round % 2;
        int fewest = naive_best_cover(puzzle, overhang).errors;
        build(&course, puzzle, overhang, round % 4 < 2);
        require(om_losses_of(&course, fewest) >= 0);

        struct result wide = search(puzzle, &course, overhang, 1 << 16, fewest + round % 3);
        require(wide.is_complete && wide.errors == fewest);
        if (fewest && om_losses_of(&course, fewest - 1) >= 0)
            assert_int_equal(search(puzzle, &course, overhang, 1 << 16, fewest - 1).errors, -1);
        struct result narrow = search(puzzle, &course, overhang, 2, 64);
        require(narrow.is_complete ? narrow.errors == fewest : narrow.errors >= fewest);
        puzzle_free(puzzle);
    }
    om_course_release(&course);
}

static void the_smallest_box_of_the_y_pentomino_is_found(void **state)
{
    (void)state;
    struct puzzle box = read_puzzle("5x10", "Y5"), shorter = read_puzzle("5x9", "Y5");
    struct om_course course = {0};
    build(&course, box, false, false);
    assert_int_equal(search(box, &course, false, 64, 0).errors, 0);
    build(&course, shorter, false, false);
    struct result none = search(shorter, &course, false, 4096, 0);
    require(none.is_complete && none.errors == -1);
    om_course_release(&course);
    puzzle_free(box);
    puzzle_free(shorter);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_that_drops_no_state_finds_the_optimum),
        cmocka_unit_test(the_smallest_box_of_the_y_pentomino_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
