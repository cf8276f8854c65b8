/* The falls that omino_tower_watch() reports, against the naive simulator. */
#include "support/check.h"
#include "support/towers.h"

#include <stdlib.h>
#include <string.h>

enum { ROCKS = 300 };

static bool compare_with_naive(const omino_fall *fall, void *context)
{
    struct naive *naive = context;
    const struct setup *setup = naive->setup;
    size_t jet_count = strlen(setup->jets), first_jet = naive->jet;
    assert_int_equal(fall->shape, naive->rocks % setup->shape_count);
    assert_int_equal(fall->y + fall->pushes - 1, naive->height + setup->options.spawn_gap);
    assert_int_equal(fall->columns[0], setup->options.spawn_x);
    assert_int_equal(strlen(fall->jets), fall->pushes);
    for (uint32_t i = 0; i < fall->pushes; i++) {
        int moved = fall->columns[i + 1] - fall->columns[i];
        assert_int_equal(fall->jets[i], setup->jets[(first_jet + i) % jet_count]);
        assert_true(!moved || moved == (fall->jets[i] == '>' ? 1 : -1));
    }

    naive_drop(naive);
    assert_int_equal(fall->columns[fall->pushes], naive->x);
    assert_int_equal(fall->y, naive->y);
    assert_int_equal(fall->height, naive->height);
    assert_int_equal(fall->row_count, setup->shapes[fall->shape].height);
    for (uint32_t row = 0; row < fall->row_count; row++)
        assert_false(fall->rows[row] << naive->x & ~naive_row(naive, naive->y + (int)row));
    return naive->rocks < ROCKS;
}

static void assert_falls_agree(const struct setup *setup)
{
    omino_tower *tower = tower_from(setup);
    struct naive naive = {setup};
    assert_ok(omino_tower_watch(tower, NULL, compare_with_naive, &naive, NULL));
    assert_int_equal(naive.rocks, ROCKS);
    free(naive.cells);
    omino_tower_free(tower);
}

static void falls_agree_with_the_naive_simulator(void **state)
{
    (void)state;
    struct setup setup = puzzle_setup("<<>><><><>>>"); /* whose falls grow ever longer */
    assert_falls_agree(&setup);
    struct om_random random = om_random_from(1);
    for (int round = 0; round < 100 * tower_effort(); round++) {
        setup = random_setup(&random);
        assert_falls_agree(&setup);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(falls_agree_with_the_naive_simulator)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
