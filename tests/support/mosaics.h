/* Random mosaics, and results that are checked against their orders. */
#ifndef TESTS_SUPPORT_MOSAICS_H
#define TESTS_SUPPORT_MOSAICS_H

#include "base/random.h"
#include "mosaic/order.h"

struct scene {
    struct om_mosaic_order order;
    omino_grid *target;
    uint32_t *colors;
    struct om_palette palette;
    omino_pieces *pieces;
    struct om_lots lots; /* for the test to fill */
};

/* Patches of about `patch` cells a side in noisy colours, of which some per cent are clear. */
void scene_make(struct scene *scene, int width, int height, int patch, int clear_percent,
                int colors, const char *pieces, struct om_random *random);
void scene_free(struct scene *scene);

/* Of a cell from a colour of the palette. */
double scene_difference(const struct scene *scene, int cell, int color);

/* Fails the test unless the tiling keeps the rules and the stock, and its bill and summary are true
 * to it. */
omino_tiling *checked_mosaic(const struct scene *scene, int threads, uint64_t work);

#endif
