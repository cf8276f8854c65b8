#include "support/mosaics.h"

#include "base/memory.h"
#include "mosaic/color.h"
#include "omino/check.h"
#include "omino/format.h"
#include "plan/mosaic.h"
#include "support/check.h"
#include "support/covers.h"

#include <math.h>

void scene_make(struct scene *scene, int width, int height, int patch, int clear_percent,
                int colors, const char *pieces, struct om_random *random)
{
    *scene = (struct scene){.colors = om_allocate((size_t)width * height, sizeof(uint32_t))};
    require(scene->colors);
    assert_ok(om_grid_new_empty(width, height, &scene->target, NULL));
    assert_ok(omino_pieces_read(pieces, NULL, &scene->pieces, NULL));
    for (; scene->palette.count < colors; scene->palette.count++)
        scene->palette.colors[scene->palette.count] =
            om_random_below(random, 1 << 16) << 8 | scene->palette.count;
    uint64_t salt = om_random_next(random);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            uint64_t place = (x + y / 3) / patch * 1000 + (y + x / 4) / patch;
            scene->colors[y * width + x] =
                (om_hash(salt + place) ^ (om_random_next(random) & 0x0f0f0f)) & 0xffffff;
            if (!(x + y) || (int)om_random_below(random, 100) >= clear_percent)
                om_grid_set(scene->target, x, y);
        }
    scene->order = (struct om_mosaic_order){scene->target,   scene->colors, scene->colors,
                                            &scene->palette, scene->pieces, &scene->lots};
}

void scene_free(struct scene *scene)
{
    omino_grid_free(scene->target);
    omino_pieces_free(scene->pieces);
    free(scene->colors);
    free(scene->lots.items);
}

double scene_difference(const struct scene *scene, int cell, int color)
{
    struct om_lab shown = om_lab_of(scene->colors[cell]),
                  laid = om_lab_of(scene->palette.colors[color]);
    return om_color_difference(&shown, &laid);
}

static int64_t copies_in(const struct om_lots *lots, struct om_lot like, bool at_any_price)
{
    int64_t copies = 0;
    for (size_t i = 0; i < lots->count; i++)
        if (lots->items[i].color == like.color && lots->items[i].kind == like.kind &&
            (at_any_price || lots->items[i].price == like.price))
            copies += lots->items[i].count;
    return copies;
}

static void check_bill(const struct scene *scene, const omino_tiling *tiling)
{
    const struct om_bill *bill = tiling->bill;
    int64_t price = 0, pieces = 0, lacking = 0;
    for (size_t i = 0; i < bill->used.count; i++) {
        struct om_lot lot = bill->used.items[i];
        int64_t laid = 0, stock = copies_in(&scene->lots, lot, false);
        for (int64_t k = 0; k < tiling->summary.pieces; k++)
            laid += om_placement_kind(tiling, k) == lot.kind &&
                    om_placement_color(tiling, tiling->placements[k]) == lot.color;
        assert_int_equal(laid, copies_in(&bill->used, lot, true));
        assert_true(lot.count <= stock);
        assert_int_equal(copies_in(&bill->left_over, lot, false),
                         stock == OM_UNLIMITED ? 0 : stock - lot.count);
        price += lot.count * lot.price;
        pieces += lot.count;
    }
    for (size_t i = 0; i < bill->lacking.count; i++)
        lacking +=
            bill->lacking.items[i].count *
            om_piece_size(bill->fillers, bill->fillers->kinds[bill->lacking.items[i].kind].piece);
    assert_int_equal(price, tiling->summary.price);
    assert_int_equal(pieces, tiling->summary.pieces);
    assert_int_equal(lacking, tiling->summary.missing);
}

static void check_cells(const struct scene *scene, const omino_tiling *tiling)
{
    const omino_summary *summary = &tiling->summary;
    uint32_t *numbers = om_allocate(om_order_cells(&scene->order), sizeof *numbers);
    require(numbers);
    omino_tiling_numbers(tiling, numbers);
    omino_check_options rules = OMINO_CHECK_DEFAULTS;
    rules.pieces = scene->pieces;
    rules.overhang = false;
    int64_t missing;
    assert_ok(omino_check(scene->target, numbers, &rules, &missing, NULL, NULL));
    assert_int_equal(missing, summary->missing);
    double sum = 0;
    for (int cell = 0; cell < summary->width * summary->height; cell++) {
        if (!numbers[cell])
            continue;
        int color = om_placement_color(tiling, tiling->placements[numbers[cell] - 1]);
        assert_int_equal(color, tiling->target->colors->of_cell[cell]);
        sum += scene_difference(scene, cell, color);
    }
    assert_true(fabs(sum - summary->color_error * (double)(summary->target_cells - missing)) <
                1e-6);
    free(numbers);
}

omino_tiling *checked_mosaic(const struct scene *scene, int threads, uint64_t work)
{
    omino_run given = untimed_run(threads, work);
    struct om_run run;
    omino_tiling *tiling;
    assert_ok(om_run_start(&run, &given, INFINITY, NULL));
    assert_ok(om_plan_mosaic(&scene->order, &run, &tiling, NULL));
    check_cells(scene, tiling);
    check_bill(scene, tiling);
    const omino_summary *summary = &tiling->summary;
    assert_true(summary->lower_bound <= summary->missing && summary->price_bound <= summary->price);
    return tiling;
}
