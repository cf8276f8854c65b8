/* Floyd and Steinberg's error diffusion, to and fro, in luma and chroma. Those are linear in the
 * sRGB bytes, so colours mix as they do in a cell's mean.
 *
 * No mixture shows a colour outside the palette's convex hull, so its error would pile up and
 * smear. A cell therefore aims at the nearest colour that can be mixed. */
#include "mosaic/dither.h"

#include "base/bits.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { MIXING_ROUNDS = 16 };

/* All of the error in luma is handed on, and this share of that in chroma. More is truer from afar,
 * but strews a face with green and pink. */
static const double chroma_kept = 0.875;

/* Above what black and white leave, so that it only stops an error that no colour pays back. */
static const double most_luma_error = 160;

/* By BT.601, in which an error in luma counts for more than one in chroma. */
struct tone {
    double luma, blue, red;
};

struct ditherer {
    const struct om_mosaic_order *order;
    struct om_swatches swatches;
    struct tone colors[OM_MAX_COLORS];
    double squares[OM_MAX_COLORS]; /* of their lengths */
    struct tone *received[2];      /* by this row and the next */
};

static struct tone tone_of(uint32_t color)
{
    double red = color >> 16, green = color >> 8 & 255, blue = color & 255;
    double luma = 0.299 * red + 0.587 * green + 0.114 * blue;
    return (struct tone){luma, (blue - luma) / 1.772, (red - luma) / 1.402};
}

static uint32_t byte_near(double level)
{
    return (uint32_t)OM_MAX(0, OM_MIN(level + 0.5, 255));
}

static uint32_t color_near(struct tone it)
{
    double red = it.luma + 1.402 * it.red, blue = it.luma + 1.772 * it.blue;
    double green = (it.luma - 0.299 * red - 0.114 * blue) / 0.587;
    return byte_near(red) << 16 | byte_near(green) << 8 | byte_near(blue);
}

/* a + factor b. */
static struct tone plus(struct tone a, double factor, struct tone b)
{
    return (struct tone){a.luma + factor * b.luma, a.blue + factor * b.blue,
                         a.red + factor * b.red};
}

static double dot(struct tone a, struct tone b)
{
    return a.luma * b.luma + a.blue * b.blue + a.red * b.red;
}

static struct tone nearest_color(const struct ditherer *it, uint32_t color)
{
    struct om_lab lab = om_lab_of(color);
    return it->colors[om_nearest_swatch(&it->swatches, &lab, NULL)];
}

/* The colour c with the highest dot(direction, c) - pull * dot(c, c). With a pull of one half, that
 * is the nearest to `direction`. */
static struct tone best_color(const struct ditherer *it, struct tone direction, double pull)
{
    int best = 0;
    double most = -INFINITY;
    for (int i = 0; i < it->swatches.count; i++) {
        double score = dot(direction, it->colors[i]) - pull * it->squares[i];
        best = score > most ? i : best;
        most = OM_MAX(most, score);
    }
    return it->colors[best];
}

/* Gilbert's algorithm: blend in the colour that lies furthest in the direction that is lacking,
 * until that moves the mixture by less than a tenth of a level. */
static struct tone nearest_mixture(const struct ditherer *it, struct tone wanted)
{
    struct tone mixture = best_color(it, wanted, 0.5);
    for (int round = 0; round < MIXING_ROUNDS; round++) {
        struct tone lacking = plus(wanted, -1, mixture);
        struct tone step = plus(best_color(it, lacking, 0), -1, mixture);
        double gain = dot(lacking, step);
        if (100 * gain * gain <= dot(step, step))
            break;
        mixture = plus(mixture, OM_MIN(gain / dot(step, step), 1), step);
    }
    return mixture;
}

static void hand_on(struct ditherer *it, int x, int y, int ahead, struct tone error)
{
    static const struct {
        int ahead, down, sixteenths;
    } shares[] = {{1, 0, 7}, {-1, 1, 3}, {0, 1, 5}, {1, 1, 1}};
    error.luma = OM_MAX(-most_luma_error, OM_MIN(error.luma, most_luma_error));
    error.blue *= chroma_kept;
    error.red *= chroma_kept;
    for (int i = 0; i < 4; i++) {
        int to = x + ahead * shares[i].ahead;
        struct tone *row = it->received[shares[i].down];
        if (omino_grid_cell(it->order->target, to, y + shares[i].down))
            row[to] = plus(row[to], shares[i].sixteenths / 16.0, error);
    }
}

static uint32_t aim_cell(struct ditherer *it, int x, int y, int ahead)
{
    struct tone own =
        nearest_mixture(it, tone_of(it->order->shown[y * it->order->target->width + x]));
    struct tone owed = plus(own, 1, it->received[0][x]);
    uint32_t aim = color_near(owed);
    hand_on(it, x, y, ahead, plus(owed, -1, nearest_color(it, aim)));
    return aim;
}

uint32_t *om_dither(const struct om_mosaic_order *order, const struct om_color_choice *choice)
{
    int width = order->target->width, height = order->target->height;
    struct tone *rows = om_allocate(2 * (size_t)width, sizeof *rows);
    uint32_t *aims = rows ? om_duplicate(order->shown, (size_t)width * height, sizeof *aims) : NULL;
    struct ditherer it = {order};
    om_swatches_of_choice(order->palette, choice, &it.swatches);
    for (int i = 0; i < choice->count; i++) {
        it.colors[i] = tone_of(order->palette->colors[choice->indices[i]]);
        it.squares[i] = dot(it.colors[i], it.colors[i]);
    }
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
