/* Colours as the eye tells them apart. Every result is the same on any processor. */
#ifndef OM_MOSAIC_COLOR_H
#define OM_MOSAIC_COLOR_H

#include "shape/grid.h"

/* CIELAB under D65. */
struct om_lab {
    double lightness, a, b;
    double chroma; /* the length of (a, b) */
};

struct om_lab om_lab_from(double lightness, double a, double b);

/* From sRGB, as 0xRRGGBB. */
struct om_lab om_lab_of(uint32_t color);

/* CIEDE2000. It is below 128 for any two colours of sRGB. */
double om_color_difference(const struct om_lab *one, const struct om_lab *other);

/* The colours of a palette. */
struct om_swatches {
    int count;
    struct om_lab colors[OM_MAX_COLORS];
};

void om_swatches_of(const struct om_palette *palette, struct om_swatches *swatches);

/* Some of a palette's colours, in its order. */
struct om_color_choice {
    int count, indices[OM_MAX_COLORS];
};

void om_swatches_of_choice(const struct om_palette *palette, const struct om_color_choice *choice,
                           struct om_swatches *swatches);

/* The index of the one with the least difference; of equals, the first. `difference` may be NULL.
 */
int om_nearest_swatch(const struct om_swatches *swatches, const struct om_lab *color,
                      double *difference);

#endif
