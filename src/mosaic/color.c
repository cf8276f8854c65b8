/* Sharma, Wu and Dalal (2005) give the formula in angles. Here a hue is a unit vector, and all is
 * worked out with the four operations and square roots. IEEE 754 fixes those to the last bit, which
 * it does not do for the C library's sin(), pow() or cbrt(). */
#include "mosaic/color.h"

#include <math.h>

/* For x from 0.002 to 1.1. Newton's method comes down to it from a root that is just above. */
static double root_of(double x, int degree)
{
    double root = degree == 3 ? sqrt(sqrt(x)) : sqrt(sqrt(sqrt(x * sqrt(x))));
    for (int round = 0; round < 6; round++) {
        double square = root * root;
        root += (x / (degree == 3 ? square : square * square) - root) / degree;
    }
    return root;
}

static double light_of(uint32_t byte)
{
    double level = (byte & 255) / 255.0, base = (level + 0.055) / 1.055;
    return level <= 0.04045 ? level / 12.92 : base * base * root_of(base * base, 5);
}

static double compressed(double share)
{
    return share > 0.008856 ? root_of(share, 3) : 7.787 * share + 16.0 / 116;
}

struct om_lab om_lab_from(double lightness, double a, double b)
{
    return (struct om_lab){lightness, a, b, sqrt(a * a + b * b)};
}

struct om_lab om_lab_of(uint32_t color)
{
    double red = light_of(color >> 16), green = light_of(color >> 8), blue = light_of(color);
    double x = compressed((0.412453 * red + 0.357580 * green + 0.180423 * blue) / 0.95047);
    double y = compressed(0.212671 * red + 0.715160 * green + 0.072169 * blue);
    double z = compressed((0.019334 * red + 0.119193 * green + 0.950227 * blue) / 1.08883);
    return om_lab_from(116 * y - 16, 500 * (x - y), 200 * (y - z));
}

/* The cosine and the sine of an angle. */
struct direction {
    double x, y;
};

static struct direction sum_of_angles(struct direction a, struct direction b)
{
    return (struct direction){a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

static double cosine_of_difference(struct direction a, struct direction b)
{
    return a.x * b.x + a.y * b.y;
}

/* Halfway along the shorter arc. Between opposite hues it lies between 90 and 270 degrees. */
static struct direction mean_hue(struct direction one, struct direction other, double cross)
{
    struct direction mean = {one.x + other.x, one.y + other.y};
    if (cosine_of_difference(one, other) < 0) { /* the sum cancels, so turn the difference */
        double side =
            cross > 0 || (cross == 0 && (one.y > 0 || (one.y == 0 && one.x > 0))) ? 1 : -1;
        mean = (struct direction){side * (other.y - one.y), side * (one.x - other.x)};
    }
    double scale = 1 / sqrt(mean.x * mean.x + mean.y * mean.y);
    return (struct direction){mean.x * scale, mean.y * scale};
}

/* The paper's T. */
static double hue_weight(struct direction hue)
{
    static const struct direction at_30 = {0.8660254037844387, 0.5};
    static const struct direction at_minus_6 = {0.9945218953682733, -0.10452846326765347};
    static const struct direction at_63 = {0.4539904997395468, 0.8910065241883678};
    struct direction twice = sum_of_angles(hue, hue);
    return 1 - 0.17 * cosine_of_difference(hue, at_30) + 0.24 * twice.x +
           0.32 * cosine_of_difference(sum_of_angles(twice, hue), at_minus_6) -
           0.2 * cosine_of_difference(sum_of_angles(twice, twice), at_63);
}

/* The sine of the paper's 2 Δθ, which matters only among the blues around 275 degrees. */
static double blue_twist(struct direction hue)
{
    static const struct direction at_275 = {0.08715574274765817, -0.9961946980917455};
    double cosine = cosine_of_difference(hue, at_275);
    if (cosine < -0.4 || (hue.y >= 0 && hue.x > 0)) /* the formula's hue starts anew at 0 */
        return 0;
    double half = sqrt((1 + cosine) / 2), quarter = sqrt((1 + half) / 2);
    double tangent_squared = (1 - quarter) / (1 + quarter), series = 0; /* of an eighth */
    for (int term = 15; term > 0; term -= 2)
        series = 1.0 / term - tangent_squared * series;
    double in_widths = 8 * series * 180 / M_PI / 25, power = 1;
    double exponent = -in_widths * in_widths * tangent_squared / 64;
    for (int term = 8; term > 0; term--)
        power = 1 + power * exponent * (1.0 / term);
    for (int squarings = 0; squarings < 6; squarings++)
        power *= power;
    double angle = M_PI / 3 * power, sine = 1;
    for (int term = 12; term > 0; term -= 2)
        sine = 1 - sine * angle * angle * (1.0 / (term * (term + 1)));
    return angle * sine;
}

static double vividness(double chroma)
{
    double square = chroma * chroma, seventh = square * square * square * chroma;
    return sqrt(seventh / (seventh + 6103515625.0));
}

static double lightness_term(const struct om_lab *one, const struct om_lab *other)
{
    double off = (one->lightness + other->lightness) / 2 - 50;
    return (other->lightness - one->lightness) / (1 + 0.015 * off * off / sqrt(20 + off * off));
}

double om_color_difference(const struct om_lab *one, const struct om_lab *other)
{
    double stretch = 1.5 - vividness((one->chroma + other->chroma) / 2) / 2;
    double a1 = stretch * one->a, c1 = sqrt(a1 * a1 + one->b * one->b);
    double a2 = stretch * other->a, c2 = sqrt(a2 * a2 + other->b * other->b);
    double chroma = (c1 + c2) / 2, by_light = lightness_term(one, other);
    double by_chroma = (c2 - c1) / (1 + 0.045 * chroma);
    double sum = by_light * by_light + by_chroma * by_chroma;
    if (c1 * c2 == 0)
        return sqrt(sum);
    struct direction h1 = {a1 / c1, one->b / c1}, h2 = {a2 / c2, other->b / c2};
    double cross = one->a * other->b - one->b * other->a;
    struct direction hue = mean_hue(h1, h2, cross);
    double chord = hue.x * (h2.y - h1.y) - hue.y * (h2.x - h1.x);
    double by_hue = sqrt(c1 * c2) * chord / (1 + 0.015 * chroma * hue_weight(hue));
    double twist = blue_twist(hue);
    return sqrt(sum + by_hue * by_hue -
                (twist == 0 ? 0 : 2 * vividness(chroma) * twist * by_chroma * by_hue));
}

void om_swatches_of(const struct om_palette *palette, struct om_swatches *swatches)
{
    swatches->count = palette->count;
    for (int i = 0; i < palette->count; i++)
        swatches->colors[i] = om_lab_of(palette->colors[i]);
}

void om_swatches_of_choice(const struct om_palette *palette, const struct om_color_choice *choice,
                           struct om_swatches *swatches)
{
    swatches->count = choice->count;
    for (int i = 0; i < choice->count; i++)
        swatches->colors[i] = om_lab_of(palette->colors[choice->indices[i]]);
}

static double rough_distance(const struct om_lab *one, const struct om_lab *other)
{
    double light = one->lightness - other->lightness, a = one->a - other->a, b = one->b - other->b;
    return 4 * light * light + a * a + b * b;
}

/* No difference is less than its term for lightness. After a good guess, that rules out most
 * colours cheaply. */
int om_nearest_swatch(const struct om_swatches *swatches, const struct om_lab *color,
                      double *difference)
{
    int guess = 0;
    double shortest = INFINITY;
    for (int i = 0; i < swatches->count; i++) {
        double distance = rough_distance(color, &swatches->colors[i]);
        guess = distance < shortest ? i : guess;
        shortest = distance < shortest ? distance : shortest;
    }
    int nearest = guess;
    double least = om_color_difference(color, &swatches->colors[guess]);
    for (int i = 0; i < swatches->count; i++) {
        if (i == guess || fabs(lightness_term(color, &swatches->colors[i])) > least)
            continue;
        double found = om_color_difference(color, &swatches->colors[i]);
        if (found < least || (found == least && i < nearest)) {
            nearest = i;
            least = found;
        }
    }
    if (difference)
        *difference = least;
    return nearest;
}
