#include "support/check.h"
#include "support/mosaics.h"

enum { WORK = 700000 };

static void assert_same_mosaic(const omino_tiling *a, const omino_tiling *b)
{
    assert_int_equal(a->summary.pieces, b->summary.pieces);
    assert_memory_equal(a->placements, b->placements, a->summary.pieces * sizeof *a->placements);
    assert_int_equal(a->summary.price_bound, b->summary.price_bound);
    assert_true(a->summary.color_error == b->summary.color_error);
    assert_true(a->summary.color_error_bound == b->summary.color_error_bound);
}

static void assert_same_elsewhere(struct scene *scene, const omino_tiling *mosaic)
{
    omino_tiling *alone = checked_mosaic(scene, 1, WORK);
    setenv("OMINO_CPU", "portable", 1);
    omino_tiling *portable = checked_mosaic(scene, 2, WORK);
    unsetenv("OMINO_CPU");
    assert_same_mosaic(mosaic, alone);
    assert_same_mosaic(mosaic, portable);
    omino_tiling_free(alone);
    omino_tiling_free(portable);
}

/* It is wide enough for blocks to run at once. */
static void threads_and_processors_give_one_mosaic(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    for (int round = 0; round < 3; round++) {
        struct scene scene;
        scene_make(&scene, 200, 16, 7, 1, 4, round == 1 ? "tetrominoes" : "1x1@3,1x2@4,2x3@7,1x6@9",
                   &random);
        scene.order.is_poster = round == 1;
        require(om_list_all_lots(&scene.lots, scene.pieces, scene.palette.count));
        for (size_t i = 0; round == 2 && i < scene.lots.count; i++)
            scene.lots.items[i].count = 70;
        omino_tiling *three = checked_mosaic(&scene, 3, WORK);
        if (!SEEKS_ONLY_RACES)
            assert_same_elsewhere(&scene, three);
        omino_tiling_free(three);
        scene_free(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_and_processors_give_one_mosaic)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
