/* CIEDE2000 against its published figures, and against a twin that follows the paper's angles. */
#include "support/check.h"

#include "base/error.h"
#include "base/random.h"
#include "format/grid/lego.h"
#include "mosaic/color.h"

#include <math.h>

/* L, a and b twice, and their difference. From table I of Sharma, Wu and Dalal, "The CIEDE2000
 * color-difference formula: implementation notes, supplementary test data, and mathematical
 * observations", Color Research and Application 30 (2005). */
static const double published[34][7] = {
    {50, 2.6772, -79.7751, 50, 0, -82.7485, 2.0425},
    {50, 3.1571, -77.2803, 50, 0, -82.7485, 2.8615},
    {50, 2.8361, -74.0200, 50, 0, -82.7485, 3.4412},
    {50, -1.3802, -84.2814, 50, 0, -82.7485, 1.0000},
    {50, -1.1848, -84.8006, 50, 0, -82.7485, 1.0000},
    {50, -0.9009, -85.5211, 50, 0, -82.7485, 1.0000},
    {50, 0, 0, 50, -1, 2, 2.3669},
    {50, -1, 2, 50, 0, 0, 2.3669},
    {50, 2.49, -0.001, 50, -2.49, 0.0009, 7.1792},
    {50, 2.49, -0.001, 50, -2.49, 0.0010, 7.1792},
    {50, 2.49, -0.001, 50, -2.49, 0.0011, 7.2195},
    {50, 2.49, -0.001, 50, -2.49, 0.0012, 7.2195},
    {50, -0.001, 2.49, 50, 0.0009, -2.49, 4.8045},
    {50, -0.001, 2.49, 50, 0.0010, -2.49, 4.8045},
    {50, -0.001, 2.49, 50, 0.0011, -2.49, 4.7461},
    {50, 2.5, 0, 50, 0, -2.5, 4.3065},
    {50, 2.5, 0, 73, 25, -18, 27.1492},
    {50, 2.5, 0, 61, -5, 29, 22.8977},
    {50, 2.5, 0, 56, -27, -3, 31.9030},
    {50, 2.5, 0, 58, 24, 15, 19.4535},
    {50, 2.5, 0, 50, 3.1736, 0.5854, 1.0000},
    {50, 2.5, 0, 50, 3.2972, 0, 1.0000},
    {50, 2.5, 0, 50, 1.8634, 0.5757, 1.0000},
    {50, 2.5, 0, 50, 3.2592, 0.3350, 1.0000},
    {60.2574, -34.0099, 36.2677, 60.4626, -34.1751, 39.4387, 1.2644},
    {63.0109, -31.0961, -5.8663, 62.8187, -29.7946, -4.0864, 1.2630},
    {61.2901, 3.7196, -5.3901, 61.4292, 2.2480, -4.9620, 1.8731},
    {35.0831, -44.1164, 3.7933, 35.0232, -40.0716, 1.5901, 1.8645},
    {22.7233, 20.0904, -46.6940, 23.0331, 14.9730, -42.5619, 2.0373},
    {36.4612, 47.8580, 18.3852, 36.2715, 50.5065, 21.2231, 1.4146},
    {90.8027, -2.0831, 1.4410, 91.1528, -1.6435, 0.0447, 1.4441},
    {90.9257, -0.5406, -0.9208, 88.6381, -0.8985, -0.7239, 1.5381},
    {6.7747, -0.2908, -2.4247, 5.8714, -0.0985, -2.2286, 0.6377},
    {2.0776, 0.0795, -1.1350, 0.9033, -0.0636, -0.5514, 0.9082},
};

static void assert_near(double found, double expected, double slack)
{
    if (!(fabs(found - expected) <= slack))
        fail_msg("%.12f is not %.12f", found, expected);
}

static struct om_lab naive_lab(uint32_t color)
{
    static const double to_xyz[3][3] = {{0.412453, 0.357580, 0.180423},
                                        {0.212671, 0.715160, 0.072169},
                                        {0.019334, 0.119193, 0.950227}};
    static const double white[3] = {0.95047, 1, 1.08883};
    double f[3];
    for (int i = 0; i < 3; i++) {
        double share = 0;
        for (int k = 0; k < 3; k++) {
            double level = (color >> (16 - 8 * k) & 255) / 255.0;
            share += to_xyz[i][k] / white[i] *
                     (level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4));
        }
        f[i] = share > 0.008856 ? cbrt(share) : 7.787 * share + 16.0 / 116;
    }
    return om_lab_from(116 * f[1] - 16, 500 * (f[0] - f[1]), 200 * (f[1] - f[2]));
}

static double radians(double degrees)
{
    return degrees * M_PI / 180;
}

static double hue_of(double a, double b)
{
    double hue = a == 0 && b == 0 ? 0 : atan2(b, a) * 180 / M_PI;
    return hue < 0 ? hue + 360 : hue;
}

static double seventh_share(double chroma)
{
    return sqrt(pow(chroma, 7) / (pow(chroma, 7) + pow(25, 7)));
}

/* The paper's equations 2 to 22. */
static double naive_difference(struct om_lab p, struct om_lab q)
{
    double g = (1 - seventh_share((hypot(p.a, p.b) + hypot(q.a, q.b)) / 2)) / 2;
    double c1 = hypot((1 + g) * p.a, p.b), h1 = hue_of((1 + g) * p.a, p.b);
    double c2 = hypot((1 + g) * q.a, q.b), h2 = hue_of((1 + g) * q.a, q.b);
    double dh = h2 - h1 > 180 ? h2 - h1 - 360 : h2 - h1 < -180 ? h2 - h1 + 360 : h2 - h1;
    double h = fabs(h1 - h2) <= 180 ? (h1 + h2) / 2 : (h1 + h2 + (h1 + h2 < 360 ? 360 : -360)) / 2;
    double c = (c1 + c2) / 2, off = pow((p.lightness + q.lightness) / 2 - 50, 2);
    double t = 1 - 0.17 * cos(radians(h - 30)) + 0.24 * cos(radians(2 * h)) +
               0.32 * cos(radians(3 * h + 6)) - 0.20 * cos(radians(4 * h - 63));
    double rt = -sin(radians(60 * exp(-pow((h - 275) / 25, 2)))) * 2 * seventh_share(c);
    double light = (q.lightness - p.lightness) / (1 + 0.015 * off / sqrt(20 + off));
    double chroma = (c2 - c1) / (1 + 0.045 * c);
    double hue = 2 * sqrt(c1 * c2) * sin(radians(dh / 2)) / (1 + 0.015 * c * t);
    return sqrt(light * light + chroma * chroma + hue * hue + rt * chroma * hue);
}

/* A quarter are grey, and a quarter are dark, where the curves have their straight parts. */
static uint32_t random_color(struct om_random *random)
{
    uint32_t color = om_random_next(random) & 0xffffff, kind = om_random_next(random) % 4;
    return kind == 0 ? (color & 255) * 0x010101 : kind == 1 ? color & 0x1f1f1f : color;
}

static void the_published_pairs_agree_to_four_places(void **state)
{
    (void)state;
    for (size_t i = 0; i < OM_LENGTH(published); i++) {
        const double *row = published[i];
        struct om_lab one = om_lab_from(row[0], row[1], row[2]);
        struct om_lab other = om_lab_from(row[3], row[4], row[5]);
        assert_near(om_color_difference(&one, &other), row[6], 0.00005);
        assert_near(om_color_difference(&other, &one), row[6], 0.00005);
    }
}

static void lab_agrees_with_the_c_library(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    for (int round = 0; round < 100000; round++) {
        uint32_t color = random_color(&random);
        struct om_lab found = om_lab_of(color), expected = naive_lab(color);
        assert_near(found.lightness, expected.lightness, 1e-10);
        assert_near(found.a, expected.a, 1e-10);
        assert_near(found.b, expected.b, 1e-10);
    }
}

static void differences_agree_with_the_formula_in_angles(void **state)
{
    (void)state;
    struct om_random random = om_random_from(2);
    for (int round = 0; round < 300000; round++) {
        struct om_lab one = om_lab_of(random_color(&random));
        struct om_lab other = om_lab_of(random_color(&random));
        assert_near(om_color_difference(&one, &other), naive_difference(one, other), 1e-7);
        assert_true(om_color_difference(&one, &other) < 128);
        assert_true(om_color_difference(&one, &one) == 0);
    }
}

static void the_nearest_swatch_is_the_first_with_the_least_difference(void **state)
{
    (void)state;
    struct om_palette palette;
    struct om_swatches swatches;
    om_lego_palette(&palette);
    om_swatches_of(&palette, &swatches);
    swatches.colors[swatches.count++] = swatches.colors[0];
    struct om_random random = om_random_from(3);
    for (int round = 0; round < 20000; round++) {
        struct om_lab color = om_lab_of(random_color(&random));
        double differences[OM_MAX_COLORS] = {0}, found;
        int nearest = 0;
        for (int i = 0; i < swatches.count; i++) {
            differences[i] = om_color_difference(&color, &swatches.colors[i]);
            nearest = differences[i] < differences[nearest] ? i : nearest;
        }
        assert_int_equal(om_nearest_swatch(&swatches, &color, &found), nearest);
        assert_true(found == differences[nearest]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_published_pairs_agree_to_four_places),
        cmocka_unit_test(lab_agrees_with_the_c_library),
        cmocka_unit_test(differences_agree_with_the_formula_in_angles),
        cmocka_unit_test(the_nearest_swatch_is_the_first_with_the_least_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
