/* The C API's checks, and the cells and colours that an order gets. */
#include "support/check.h"

#include "base/random.h"
#include "format/grid/lego.h"
#include "format/mosaic/request.h"
#include "mosaic/color.h"

#include <math.h>
#include <string.h>

enum { MOST_PIXELS = 128 * 128 };

struct canvas {
    int width, height;
    uint8_t pixels[MOST_PIXELS][4];
};

static void paint(struct canvas *canvas, int x, int y, uint32_t color, int alpha)
{
    memcpy(canvas->pixels[y * canvas->width + x],
           (uint8_t[]){color >> 16, color >> 8, color, alpha}, 4);
}

static void fill(struct canvas *canvas, int left, int right, uint32_t color, int alpha)
{
    for (int y = 0; y < canvas->height; y++)
        for (int x = left; x < right; x++)
            paint(canvas, x, y, color, alpha);
}

static void scatter(struct canvas *canvas, struct om_random *random, bool is_opaque)
{
    for (int i = 0; i < canvas->width * canvas->height; i++)
        paint(canvas, i, 0, (uint32_t)om_random_next(random),
              is_opaque || !i ? 255 : 64 + (int)om_random_below(random, 192));
}

static void read_request(const struct canvas *canvas, omino_mosaic_options options,
                         struct om_mosaic_request *request)
{
    omino_picture *picture;
    options.size = sizeof options;
    assert_ok(omino_picture_new(canvas->width, canvas->height, 4, *canvas->pixels, &picture, NULL));
    assert_ok(om_read_mosaic_request(picture, &options, request, NULL));
    omino_picture_free(picture);
}

static double shared_length(int pixel, double start, double length)
{
    return fmax(0, fmin(pixel + 1, start + length) - fmax(pixel, start));
}

/* The channels, weighted by opacity, and then the opacity. */
static void naive_mean(const struct canvas *canvas, double left, double top, double side,
                       double mean[4])
{
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        double weight = canvas->pixels[i][3] * shared_length(i % canvas->width, left, side) *
                        shared_length(i / canvas->width, top, side) / (side * side);
        for (int channel = 0; channel < 4; channel++)
            mean[channel] += weight * (channel < 3 ? canvas->pixels[i][channel] : 1);
    }
    for (int channel = 0; channel < 3; channel++)
        mean[channel] /= mean[3];
}

static void a_cell_is_the_mean_of_a_square_from_the_middle(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    for (int round = 0; round < 200; round++) {
        struct canvas canvas = {4 + om_random_below(&random, 20), 4 + om_random_below(&random, 20)};
        int width = 3 + om_random_below(&random, 12), height = 3 + om_random_below(&random, 12);
        double side = fmin((double)canvas.width / width, (double)canvas.height / height);
        struct om_mosaic_request it;
        scatter(&canvas, &random, false);
        read_request(&canvas, (omino_mosaic_options){.width = width, .height = height}, &it);
        for (int cell = 0; cell < width * height; cell++) {
            int x = cell % width, y = cell / width;
            double mean[4] = {0};
            naive_mean(&canvas, canvas.width / 2.0 + (x - width / 2.0) * side,
                       canvas.height / 2.0 + (y - height / 2.0) * side, side, mean);
            for (int channel = 0; channel < 3; channel++)
                assert_true(fabs((it.shown[cell] >> (16 - 8 * channel) & 255) - mean[channel]) <
                            0.501);
            if (fabs(mean[3] - 127.5) > 0.001)
                assert_int_equal(om_grid_get(it.target, x, y), mean[3] > 127.5);
        }
        om_mosaic_request_release(&it);
    }
}

static void contrast_scales_about_the_middle_grey(void **state)
{
    (void)state;
    struct canvas canvas = {256, 1};
    for (int x = 0; x < 256; x++)
        paint(&canvas, x, 0, x * 0x010101, 255);
    struct om_mosaic_request same, more;
    read_request(&canvas, (omino_mosaic_options){.contrast = 1}, &same);
    read_request(&canvas, (omino_mosaic_options){.contrast = 3}, &more);
    for (int x = 0; x < 256; x++) {
        assert_int_equal(same.shown[x], x * 0x010101);
        assert_int_equal(more.shown[x], (x < 85 ? 0 : x > 170 ? 255 : 3 * x - 255) * 0x010101);
    }
    om_mosaic_request_release(&same);
    om_mosaic_request_release(&more);
}

static double sum_of_differences(const struct om_mosaic_request *it,
                                 const struct om_palette *palette)
{
    struct om_swatches swatches;
    om_swatches_of(palette, &swatches);
    double sum = 0, difference;
    for (int i = 0; i < it->target->width * it->target->height; i++) {
        struct om_lab color = om_lab_of(it->shown[i]);
        om_nearest_swatch(&swatches, &color, &difference);
        sum += difference;
    }
    return sum;
}

static void no_swap_betters_the_best_colours(void **state)
{
    (void)state;
    struct om_random random = om_random_from(2);
    struct om_palette lego;
    om_lego_palette(&lego);
    for (int wanted = 1; wanted < 8; wanted++) {
        struct canvas canvas = {12, 10};
        struct om_mosaic_request it;
        scatter(&canvas, &random, true);
        fill(&canvas, 0, 3, (uint32_t)om_random_next(&random), 255);
        read_request(&canvas, (omino_mosaic_options){.max_colors = wanted}, &it);
        assert_int_equal(it.palette.count, wanted);
        double found = sum_of_differences(&it, &it.palette);
        for (int trial = 0; trial < wanted * lego.count; trial++) {
            struct om_palette other = it.palette;
            other.colors[trial % wanted] = lego.colors[trial / wanted];
            assert_true(sum_of_differences(&it, &other) > found - 0.01);
        }
        om_mosaic_request_release(&it);
    }
}

static int color_taken(const struct om_mosaic_request *it, int x, int y)
{
    struct om_swatches swatches;
    om_swatches_of(&it->palette, &swatches);
    struct om_lab aim = om_lab_of(it->order.aims[y * it->target->width + x]);
    return om_nearest_swatch(&swatches, &aim, NULL);
}

static void dithering_keeps_the_mean_of_every_grey(void **state)
{
    (void)state;
    for (int level = 0; level < 256; level += 15) {
        struct canvas canvas = {96, 96};
        struct om_mosaic_request it;
        fill(&canvas, 0, 96, level * 0x010101, 255);
        read_request(&canvas, (omino_mosaic_options){.dither = true, .colors = "#000,#fff"}, &it);
        double mean = 0;
        for (int i = 0; i < 96 * 96; i++)
            mean += 255.0 * color_taken(&it, i % 96, i / 96) / (96 * 96);
        assert_true(fabs(mean - level) < 2);
        om_mosaic_request_release(&it);
    }
}

static void assert_grey_stays_plain_beside(uint32_t color, bool has_gap)
{
    struct canvas canvas = {40, 40};
    struct om_mosaic_request it;
    fill(&canvas, 0, 20, color, 255);
    fill(&canvas, 20, 40, 0x808080, 255);
    fill(&canvas, 19, 20, color, has_gap ? 0 : 255);
    read_request(&canvas, (omino_mosaic_options){.dither = true, .colors = "#808080,#444,#ccc"},
                 &it);
    for (int y = 0; y < 40; y++)
        for (int x = 20; x < 40; x++)
            assert_int_equal(has_gap ? it.order.aims[y * 40 + x] - 0x808080
                                     : (uint32_t)color_taken(&it, x, y),
                             0);
    om_mosaic_request_release(&it);
}

static void a_colour_that_cannot_be_mixed_does_not_smear(void **state)
{
    (void)state;
    assert_grey_stays_plain_beside(0xffffff, false);
    assert_grey_stays_plain_beside(0x0000ff, false);
}

static void no_error_crosses_a_transparent_cell(void **state)
{
    (void)state;
    assert_grey_stays_plain_beside(0xa0a0a0, true);
}

static void bricklink_knows_a_colour_by_its_id_or_name_or_value(void **state)
{
    (void)state;
    struct canvas canvas = {1, 1, {{0, 0, 0, 255}}};
    struct om_mosaic_request it;
    read_request(&canvas,
                 (omino_mosaic_options){.colors =
                                            "color,name,bricklink\n#000001,Red,77\n"
                                            "#000002,sand green,\n#000003,Light_Bluish_Grey,\n"
                                            "#b40000,Rot,\n#000005,Red Wine,\n"},
                 &it);
    static const int ids[] = {77, 48, 86, 5, 0};
    for (int i = 0; i < 5; i++)
        assert_int_equal(om_bricklink_color(&it.palette, i), ids[i]);
    om_mosaic_request_release(&it);
}

static void a_mosaic_is_made_from_pixels_and_a_table_in_memory(void **state)
{
    (void)state;
    static const uint8_t pixels[] = {200, 0, 0, 200, 0, 0, 255, 255, 255};
    omino_picture *picture;
    omino_tiling *mosaic;
    omino_mosaic_options options = OMINO_MOSAIC_DEFAULTS;
    assert_ok(omino_picture_new(3, 1, 3, pixels, &picture, NULL));
    assert_ok(omino_mosaic(picture, NULL, NULL, &mosaic, NULL));
    assert_string_equal(omino_tiling_piece_name(mosaic, 1), "1x2");
    omino_tiling_free(mosaic);
    options.stock = "color,piece,count,price\nred,1x1,,0.25\nwhite,1x1,1,0.1\n";
    assert_ok(omino_mosaic(picture, &options, NULL, &mosaic, NULL));
    assert_int_equal(omino_tiling_summary(mosaic)->price, 6 * OMINO_PRICE_UNIT / 10);
    omino_tiling_free(mosaic);
    omino_picture_free(picture);
}

static void bad_arguments_are_refused(void **state)
{
    (void)state;
    static const uint8_t pixel[3];
    omino_picture *picture;
    omino_tiling *mosaic;
    omino_error error;
    assert_refused(omino_picture_read(NULL, NULL, &picture, &error), &error, "NULL");
    assert_refused(omino_picture_new(1, 1, 3, NULL, &picture, &error), &error, "NULL");
    assert_refused(omino_picture_new(1, 1, 3, pixel, NULL, &error), &error, "NULL");
    assert_refused(omino_picture_new(1, 1, 1, pixel, &picture, &error), &error, "3 or 4 channels");
    assert_refused(omino_picture_new(-1, 1, 3, pixel, &picture, &error), &error, "no cells");
    assert_refused(omino_mosaic(NULL, NULL, NULL, &mosaic, &error), &error, "NULL");
    omino_picture_free(picture);
    assert_ok(omino_picture_new(1, 1, 3, pixel, &picture, NULL));
    assert_refused(omino_mosaic(picture, NULL, NULL, NULL, &error), &error, "NULL");
    enum { SIZE = sizeof(omino_mosaic_options) };
    const struct {
        omino_mosaic_options options;
        const char *words;
    } cases[] = {
        {{0}, "_DEFAULTS"},
        {{SIZE, .pieces_options = &(omino_pieces_options){0}}, "_DEFAULTS"},
        {{SIZE, .width = -1}, "`width`"},
        {{SIZE, .height = 4}, "`width`"},
        {{SIZE, .width = INT32_MAX, .height = INT32_MAX}, "`width` 48"},
        {{SIZE, .max_colors = 257}, "`max_colors`"},
        {{SIZE, .contrast = NAN}, "`contrast`"},
        {{SIZE, .contrast = -1}, "`contrast`"},
        {{SIZE, .colors = ""}, "`colors`"},
        {{SIZE, .stock = ""}, "`stock`"},
        {{SIZE, .stock = "color,piece\n"}, "the stock:1: "},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_refused(omino_mosaic(picture, &cases[i].options, NULL, &mosaic, &error), &error,
                       cases[i].words);
        assert_null(mosaic);
    }
    omino_picture_free(picture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_is_the_mean_of_a_square_from_the_middle),
        cmocka_unit_test(contrast_scales_about_the_middle_grey),
        cmocka_unit_test(no_swap_betters_the_best_colours),
        cmocka_unit_test(dithering_keeps_the_mean_of_every_grey),
        cmocka_unit_test(a_colour_that_cannot_be_mixed_does_not_smear),
        cmocka_unit_test(no_error_crosses_a_transparent_cell),
        cmocka_unit_test(bricklink_knows_a_colour_by_its_id_or_name_or_value),
        cmocka_unit_test(a_mosaic_is_made_from_pixels_and_a_table_in_memory),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
