/* The mosaic's plan beside a naive search, and on cases whose answers are known. */
#include "base/bits.h"
#include "base/error.h"
#include "support/check.h"
#include "support/mosaics.h"

#include <math.h>

enum { MOST_CELLS = 12, MOST_LOTS = 64, VISITS = 1 << 12 };

/* Stains are rounded, by this much a cell. */
static const double rounding = 1.0 / OM_STAIN_UNIT;

struct naive {
    const struct scene *scene;
    const omino_grid *colors; /* if given, it seeks the price of those cells in those colours */
    double differences[MOST_CELLS][OM_MAX_COLORS];
    int64_t of_lot[MOST_LOTS], of_kind[MOST_LOTS];
    int fewest_bare;
    double least_cost;
    struct visit {
        uint64_t state;
        int bare;
        double cost;
    } visits[VISITS];
};

/* The cells of a placement, or 0 if it does not fit. */
static unsigned cells_in_color(const struct naive *it, const struct om_shape *shape, int cell,
                               int color, double *difference)
{
    int width = it->scene->target->width, x = cell % width - shape->cells[0].x, y = cell / width;
    unsigned cells = 0;
    for (int k = 0; k < shape->cell_count; k++) {
        int u = x + shape->cells[k].x, v = y + shape->cells[k].y;
        if (!omino_grid_cell(it->scene->target, u, v) ||
            (it->colors && om_grid_color(it->colors, u, v) != color))
            return 0;
        cells |= 1U << (v * width + u);
        *difference += it->differences[v * width + u][color];
    }
    return cells;
}

/* Has the search come to these cells and this stock before, in a way that was no worse? */
static bool is_known(struct naive *it, unsigned open, int bare, double cost)
{
    uint64_t state = om_hash(open + 1);
    for (size_t i = 0; i < it->scene->lots.count; i++) {
        struct om_lot lot = it->scene->lots.items[i];
        bool has_count =
            OM_MIN(lot.count, it->scene->pieces->kinds[lot.kind].stock) != OM_UNLIMITED;
        state = om_hash(state + has_count * it->of_lot[i]);
    }
    struct visit *visit = &it->visits[state % VISITS];
    if (visit->state == state &&
        (visit->bare < bare || (visit->bare == bare && visit->cost <= cost)))
        return true;
    *visit = (struct visit){state, bare, cost};
    return false;
}

static void try_all(struct naive *it, unsigned open, int bare, double cost)
{
    if (bare > it->fewest_bare || (bare == it->fewest_bare && cost >= it->least_cost) ||
        is_known(it, open, bare, cost))
        return;
    if (!open) {
        it->fewest_bare = bare;
        it->least_cost = cost;
        return;
    }
    const omino_pieces *pieces = it->scene->pieces;
    for (size_t index = 0; index < it->scene->lots.count; index++) {
        struct om_lot lot = it->scene->lots.items[index];
        const struct om_piece *piece = &pieces->pieces[pieces->kinds[lot.kind].piece];
        if (it->of_lot[index] == lot.count ||
            it->of_kind[lot.kind] == pieces->kinds[lot.kind].stock)
            continue;
        it->of_lot[index]++;
        it->of_kind[lot.kind]++;
        for (int i = 0; i < piece->shape_count; i++) {
            double difference = 0;
            unsigned cells = cells_in_color(it, &pieces->shapes[piece->first_shape + i],
                                            om_lowest_bit(open), lot.color, &difference);
            if (cells && !(cells & ~open))
                try_all(it, open & ~cells, bare,
                        cost + (it->colors ? (double)lot.price : difference));
        }
        it->of_lot[index]--;
        it->of_kind[lot.kind]--;
    }
    try_all(it, open & (open - 1), bare + 1, cost);
}

/* Of the scene's cells, or else of those that a tiling covers. */
static struct naive search_naively(const struct scene *scene, const omino_tiling *tiling)
{
    struct naive it = {scene, tiling ? tiling->target : NULL, .fewest_bare = MOST_CELLS + 1};
    uint32_t numbers[MOST_CELLS];
    unsigned open = 0;
    omino_tiling_numbers(tiling, numbers);
    for (int cell = 0, width = scene->target->width; cell < width * scene->target->height; cell++) {
        open |= (unsigned)(tiling ? numbers[cell] > 0
                                  : om_grid_get(scene->target, cell % width, cell / width))
                << cell;
        for (int color = 0; color < scene->palette.count; color++)
            it.differences[cell][color] = scene_difference(scene, cell, color);
    }
    try_all(&it, open, 0, 0);
    return it;
}

static void add_lot(struct scene *scene, int color, int kind, int64_t count, int64_t price)
{
    require(om_lots_add(&scene->lots, (struct om_lot){color, kind, count, price}));
}

static void make_small_scene(struct scene *scene, bool has_counts, struct om_random *random)
{
    static const char *const sets[] = {"1x1,1x2,2x2", "1x2,L3",        "1x2,1x3,2x2",
                                       "L,O,T",       "1x1,#./.#,1x3", "1x1:3,1x2:2,2x2"};
    int width = 1 + (int)om_random_below(random, 6);
    scene_make(scene, width, MOST_CELLS / width, 2, 12, 3,
               sets[om_random_below(random, OM_LENGTH(sets) - !has_counts)], random);
    scene->order.is_poster = om_random_below(random, 2);
    for (int i = 0; i < (has_counts ? 7 : 20); i++)
        add_lot(scene, (int)om_random_below(random, 3),
                (int)om_random_below(random, scene->pieces->kind_count),
                has_counts && om_random_below(random, 6) ? om_random_below(random, 3)
                                                         : OM_UNLIMITED,
                250 * (int64_t)om_random_below(random, 9));
}

/* Every bound must hold. True if the result is the best in every way. */
static bool matches_naive_search(const struct scene *scene)
{
    omino_tiling *tiling = checked_mosaic(scene, 1, 60000);
    omino_summary it = tiling->summary;
    struct naive colors = search_naively(scene, NULL), price = search_naively(scene, tiling);
    omino_tiling_free(tiling);
    double covered = (double)(it.target_cells - it.missing);
    assert_int_equal(it.missing, colors.fewest_bare);
    assert_int_equal(price.fewest_bare, 0);
    assert_true(it.color_error_bound * covered <= colors.least_cost + 1e-9);
    assert_true((double)it.price_bound <= price.least_cost);
    bool has_best_colors = it.missing || it.color_error <= colors.least_cost / covered + rounding;
    bool is_best = has_best_colors && (double)it.price == price.least_cost;
    assert_true(is_best || it.stopped != OMINO_STOP_OPTIMAL);
    return is_best;
}

static void without_counts_small_mosaics_are_best(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    for (int round = 0; round < 300; round++) {
        struct scene scene;
        make_small_scene(&scene, false, &random);
        assert_true(matches_naive_search(&scene));
        scene_free(&scene);
    }
}

static void with_counts_the_bounds_hold_and_nearly_all_are_best(void **state)
{
    (void)state;
    struct om_random random = om_random_from(2);
    int misses = 0;
    for (int round = 0; round < 300; round++) {
        struct scene scene;
        make_small_scene(&scene, true, &random);
        misses += !matches_naive_search(&scene);
        scene_free(&scene);
    }
    assert_true(misses <= 15);
}

/* With two colours, the scarce one belongs on the cells that gain most by it. */
static void a_scarce_colour_goes_where_it_shows_most(void **state)
{
    (void)state;
    enum { SIDE = 30, SCARCE = 100 };
    struct om_random random = om_random_from(3);
    struct scene scene;
    scene_make(&scene, SIDE, SIDE, 4, 0, 2, "1x1", &random);
    add_lot(&scene, 0, 0, SCARCE, 1);
    add_lot(&scene, 1, 0, OM_UNLIMITED, 1);
    omino_tiling *tiling = checked_mosaic(&scene, 1, 500000);
    double least_taken = INFINITY, most_passed = -INFINITY;
    int64_t stand_ins = 0;
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        double gain = scene_difference(&scene, cell, 1) - scene_difference(&scene, cell, 0);
        bool is_scarce = tiling->target->colors->of_cell[cell] == 0;
        least_taken = is_scarce ? fmin(least_taken, gain) : least_taken;
        most_passed = is_scarce ? most_passed : fmax(most_passed, gain);
        stand_ins += !is_scarce && gain > 0;
    }
    assert_true(stand_ins > 0 && most_passed <= least_taken + rounding);
    assert_int_equal(tiling->bill->stand_ins[0], stand_ins);
    assert_int_equal(tiling->bill->used.items[0].count, SCARCE);
    assert_int_equal(tiling->summary.stopped, OMINO_STOP_OPTIMAL);
    omino_tiling_free(tiling);
    scene_free(&scene);
}

static void offer_only(struct scene *scene, const struct om_lots *lots)
{
    scene->lots.count = 0;
    for (size_t i = 0; i < lots->count; i++)
        require(om_lots_add(&scene->lots, lots->items[i]));
}

static void a_mosaic_can_be_built_again_from_its_own_parts(void **state)
{
    (void)state;
    struct om_random random = om_random_from(4);
    for (int is_poster = 0; is_poster < 2; is_poster++) {
        struct scene scene;
        scene_make(&scene, 24, 20, 6, 0, 6,
                   is_poster ? "tetrominoes" : "1x1@4,1x2@4,1x3@7,1x4@6,2x2@5,2x3@8,2x4@9",
                   &random);
        scene.order.is_poster = is_poster;
        require(om_list_all_lots(&scene.lots, scene.pieces, scene.palette.count));
        omino_tiling *first = checked_mosaic(&scene, 1, 1500000);
        offer_only(&scene, &first->bill->used);
        omino_tiling *again = checked_mosaic(&scene, 1, 1500000);
        assert_int_equal(again->summary.missing, 0);
        assert_int_equal(again->summary.price, first->summary.price);
        assert_true(again->summary.color_error <=
                    (is_poster ? 1.03 : 1) * first->summary.color_error);
        omino_tiling_free(first);
        omino_tiling_free(again);
        scene_free(&scene);
    }
}

static void a_cell_that_must_stay_bare_is_on_the_edge(void **state)
{
    (void)state;
    enum { SIDE = 21 };
    struct om_random random = om_random_from(6);
    struct scene scene;
    scene_make(&scene, SIDE, SIDE, 5, 0, 8, "tetrominoes", &random);
    scene.order.is_poster = true;
    require(om_list_all_lots(&scene.lots, scene.pieces, scene.palette.count));
    omino_tiling *tiling = checked_mosaic(&scene, 1, 500000);
    uint32_t numbers[SIDE * SIDE];
    omino_tiling_numbers(tiling, numbers);
    assert_int_equal(tiling->summary.missing, 1);
    for (int y = 1; y < SIDE - 1; y++)
        for (int x = 1; x < SIDE - 1; x++)
            assert_true(numbers[y * SIDE + x]);
    omino_tiling_free(tiling);
    scene_free(&scene);
}

static void a_poster_covers_all_and_comes_near_its_bound(void **state)
{
    (void)state;
    struct om_random random = om_random_from(5);
    struct scene scene;
    scene_make(&scene, 40, 30, 5, 0, 12, "tetrominoes", &random);
    scene.order.is_poster = true;
    require(om_list_all_lots(&scene.lots, scene.pieces, scene.palette.count));
    omino_tiling *tiling = checked_mosaic(&scene, 1, 1000000);
    assert_int_equal(tiling->summary.missing, 0);
    assert_true(tiling->summary.color_error < 1.05 * tiling->summary.color_error_bound);
    omino_tiling_free(tiling);
    scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_counts_small_mosaics_are_best),
        cmocka_unit_test(with_counts_the_bounds_hold_and_nearly_all_are_best),
        cmocka_unit_test(a_scarce_colour_goes_where_it_shows_most),
        cmocka_unit_test(a_mosaic_can_be_built_again_from_its_own_parts),
        cmocka_unit_test(a_cell_that_must_stay_bare_is_on_the_edge),
        cmocka_unit_test(a_poster_covers_all_and_comes_near_its_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
