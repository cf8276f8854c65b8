/* Chooses a picture's colours. One with few enough keeps them exactly. Otherwise its pixels are
 * gathered in bins of like colour, and the palette grows by splitting the cluster that is furthest
 * from its own mean. Rounds of k-means, which never raise that squared error, then settle it.
 *
 * Until the last step a bin weighs only the square root of its pixels, or a large sky would take
 * all the colours. All is in integers, so that `check` finds the same colours on any machine. */
#include "format/grid/palette.h"

#include "base/memory.h"

#include <math.h>

enum { BIN_BITS = 5, BINS = 1 << 3 * BIN_BITS, SETTLING_ROUNDS = 12 };

/* Some pixels. Channel 0 is blue. */
struct blend {
    int64_t count, sums[3];
};

struct bin {
    struct blend blend;
    int64_t weight;
    uint32_t color;
    int cluster;
};

static int channel_of(uint32_t color, int channel)
{
    return (int)(color >> 8 * channel & 255);
}

static uint32_t mean_color(const struct blend *blend)
{
    uint32_t color = 0;
    for (int channel = 0; channel < 3; channel++)
        color |= (uint32_t)((blend->sums[channel] + blend->count / 2) / blend->count)
                 << 8 * channel;
    return color;
}

/* False if there are more than `most`. */
static bool list_own_colors(const struct om_image *image, int most, struct om_palette *palette)
{
    palette->count = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint32_t color = om_pixel_color(image->pixels[i]);
        if (!om_is_opaque(image->pixels[i]) || om_palette_find(palette, color) >= 0)
            continue;
        if (palette->count == most)
            return false;
        palette->colors[palette->count++] = color;
    }
    return true;
}

/* Moves the bins that are in use to the front, and counts them. */
static int fill_bins(const struct om_image *image, struct bin *bins)
{
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        if (!om_is_opaque(image->pixels[i]))
            continue;
        uint32_t color = om_pixel_color(image->pixels[i]);
        int index = 0;
        for (int channel = 0; channel < 3; channel++)
            index = index << BIN_BITS | channel_of(color, channel) >> (8 - BIN_BITS);
        bins[index].blend.count++;
        for (int channel = 0; channel < 3; channel++)
            bins[index].blend.sums[channel] += channel_of(color, channel);
    }
    int count = 0;
    for (int i = 0; i < BINS; i++)
        if (bins[i].blend.count)
            bins[count++] = (struct bin){bins[i].blend, (int64_t)sqrt((double)bins[i].blend.count),
                                         mean_color(&bins[i].blend)};
    return count;
}

/* Sets each colour to the mean of its cluster. An empty cluster keeps its colour. */
static void move_to_means(const struct bin *bins, int count, struct om_palette *palette)
{
    struct blend clusters[OM_MAX_COLORS] = {{0}};
    for (const struct bin *bin = bins; bin < bins + count; bin++) {
        clusters[bin->cluster].count += bin->weight;
        for (int channel = 0; channel < 3; channel++)
            clusters[bin->cluster].sums[channel] += bin->weight * channel_of(bin->color, channel);
    }
    for (int i = 0; i < palette->count; i++)
        if (clusters[i].count)
            palette->colors[i] = mean_color(&clusters[i]);
}

/* Cuts at the mean of the channel with the largest error. False if no cluster can be cut. */
static bool split_worst_cluster(struct bin *bins, int count, struct om_palette *palette)
{
    int64_t errors[OM_MAX_COLORS][3] = {{0}};
    int worst = 0, worst_channel = 0;
    for (const struct bin *bin = bins; bin < bins + count; bin++)
        for (int channel = 0; channel < 3; channel++) {
            int step = channel_of(bin->color, channel) -
                       channel_of(palette->colors[bin->cluster], channel);
            errors[bin->cluster][channel] += bin->weight * step * step;
            if (errors[bin->cluster][channel] > errors[worst][worst_channel]) {
                worst = bin->cluster;
                worst_channel = channel;
            }
        }
    if (!errors[worst][worst_channel])
        return false;
    int mean = channel_of(palette->colors[worst], worst_channel), moved = 0;
    for (int side = 1; !moved; side = -1) /* a rounded mean may have nothing above it */
        for (struct bin *bin = bins; bin < bins + count; bin++)
            if (bin->cluster == worst &&
                side * (channel_of(bin->color, worst_channel) - mean) > 0) {
                bin->cluster = palette->count;
                moved++;
            }
    palette->colors[palette->count++] = palette->colors[worst];
    return true;
}

static void drop_repeats(struct om_palette *palette)
{
    int count = palette->count;
    palette->count = 0;
    for (int i = 0; i < count; i++)
        if (om_palette_find(palette, palette->colors[i]) < 0)
            palette->colors[palette->count++] = palette->colors[i];
}

static int compare_brightness(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return om_luma(a) != om_luma(b) ? om_luma(a) - om_luma(b) : (int)a - (int)b;
}

static bool cluster_colors(const struct om_image *image, int wanted, struct om_palette *palette)
{
    struct bin *bins = om_allocate(BINS, sizeof *bins);
    if (!bins)
        return false;
    int count = fill_bins(image, bins);
    palette->count = 1;
    do
        move_to_means(bins, count, palette);
    while (palette->count < wanted && split_worst_cluster(bins, count, palette));
    for (int round = 0; round < SETTLING_ROUNDS; round++) {
        for (int i = 0; i < count; i++)
            bins[i].cluster = om_nearest_color(palette, bins[i].color);
        move_to_means(bins, count, palette);
    }
    for (int i = 0; i < count; i++)
        bins[i].weight = bins[i].blend.count;
    move_to_means(bins, count, palette);
    free(bins);
    drop_repeats(palette);
    return true;
}

bool om_choose_palette(const struct om_image *image, int wanted, struct om_palette *palette)
{
    *palette = (struct om_palette){0};
    if (!list_own_colors(image, wanted, palette) && !cluster_colors(image, wanted, palette))
        return false;
    qsort(palette->colors, palette->count, sizeof *palette->colors, compare_brightness);
    return true;
}
