/* Floyd and Steinberg's error diffusion, to and fro, on the sRGB bytes that cells are means of.
 *
 * No mixture shows a colour outside the palette's convex hull, so its error would pile up and
 * smear. A cell therefore owes only the nearest colour that can be mixed. */
#include "mosaic/dither.h"

#include "base/bits.h"
#include "base/memory.h"

#include <string.h>

enum { MIXING_ROUNDS = 12 };

struct rgb {
    double of[3];
};

struct ditherer {
    const struct om_mosaic_order *order;
    struct om_swatches swatches;
    struct rgb colors[OM_MAX_COLORS];
    struct rgb *received[2]; /* by this row and the next */
};

static struct rgb rgb_of(uint32_t color)
{
    return (struct rgb){{color & 255, color >> 8 & 255, color >> 16}};
}

static uint32_t color_near(struct rgb it)
{
    uint32_t color = 0;
    for (int i = 0; i < 3; i++)
        color |= (uint32_t)OM_MAX(0, OM_MIN(it.of[i] + 0.5, 255)) << 8 * i;
    return color;
}

/* a + factor b. */
static struct rgb plus(struct rgb a, double factor, struct rgb b)
{
    for (int i = 0; i < 3; i++)
        a.of[i] += factor * b.of[i];
    return a;
}

static double dot(struct rgb a, struct rgb b)
{
    return a.of[0] * b.of[0] + a.of[1] * b.of[1] + a.of[2] * b.of[2];
}

/* Gilbert's algorithm: blend in the colour that lies furthest in the direction that is lacking. */
static struct rgb nearest_mixture(const struct ditherer *it, struct rgb wanted, struct rgb mixture)
{
    for (int round = 0; round < MIXING_ROUNDS; round++) {
        struct rgb lacking = plus(wanted, -1, mixture), furthest = mixture;
        double most = dot(lacking, mixture);
        for (int i = 0; i < it->swatches.count; i++)
            if (dot(lacking, it->colors[i]) > most)
                most = dot(lacking, furthest = it->colors[i]);
        struct rgb step = plus(furthest, -1, mixture);
        if (dot(lacking, step) < 1)
            break;
        mixture = plus(mixture, OM_MIN(dot(lacking, step) / dot(step, step), 1), step);
    }
    return mixture;
}

static struct rgb nearest_color(const struct ditherer *it, uint32_t color)
{
    struct om_lab lab = om_lab_of(color);
    return it->colors[om_nearest_swatch(&it->swatches, &lab, NULL)];
}

static void hand_on(struct ditherer *it, int x, int y, int ahead, struct rgb error)
{
    static const struct {
        int ahead, down, sixteenths;
    } shares[] = {{1, 0, 7}, {-1, 1, 3}, {0, 1, 5}, {1, 1, 1}};
    for (int i = 0; i < 4; i++) {
        int to = x + ahead * shares[i].ahead;
        struct rgb *row = it->received[shares[i].down];
        if (omino_grid_cell(it->order->target, to, y + shares[i].down))
            row[to] = plus(row[to], shares[i].sixteenths / 16.0, error);
    }
}

static uint32_t aim_cell(struct ditherer *it, int x, int y, int ahead)
{
    uint32_t shown = it->order->shown[y * it->order->target->width + x];
    struct rgb own = rgb_of(shown), received = it->received[0][x];
    uint32_t aim = color_near(plus(own, 1, received));
    struct rgb taken = nearest_color(it, aim);
    struct rgb error = plus(plus(nearest_mixture(it, own, taken), 1, received), -1, taken);
    hand_on(it, x, y, ahead, error);
    return aim;
}

uint32_t *om_dither(const struct om_mosaic_order *order, const struct om_color_choice *choice)
{
    int width = order->target->width, height = order->target->height;
    struct rgb *rows = om_allocate(2 * (size_t)width, sizeof *rows);
    uint32_t *aims = rows ? om_duplicate(order->shown, (size_t)width * height, sizeof *aims) : NULL;
    struct ditherer it = {order};
    om_swatches_of_choice(order->palette, choice, &it.swatches);
    for (int i = 0; i < choice->count; i++)
        it.colors[i] = rgb_of(order->palette->colors[choice->indices[i]]);
    for (int y = 0; aims && y < height; y++) {
        it.received[0] = rows + (y % 2 ? width : 0);
        it.received[1] = memset(rows + (y % 2 ? 0 : width), 0, width * sizeof *rows);
        for (int ahead = y % 2 ? -1 : 1, x = y % 2 ? width - 1 : 0; x >= 0 && x < width; x += ahead)
            if (om_grid_get(order->target, x, y))
                aims[y * width + x] = aim_cell(&it, x, y, ahead);
    }
    free(rows);
    return aims;
}
