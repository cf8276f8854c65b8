/* Mark some cells of the plane, so that no piece has more than h marked cells in every s. If the
 * target has n marked cells and o others, a cover has (n - missing)(s - h) <= (o + excess) h. */
#include "problem/colouring.h"

#include "base/bits.h"

enum { MOST_CLASSES = OM_MOST_COLOURS * OM_MOST_COLOURS };

static int colour_count(enum om_pattern pattern, int period)
{
    return pattern == OM_DOTS ? period * period : period;
}

static int colour_of(enum om_pattern pattern, int period, int x, int y)
{
    x %= period;
    y %= period;
    const int colours[OM_PATTERNS] = {(x + period - y) % period, (x + y) % period, x, y,
                                      x + period * y};
    return colours[pattern];
}

static void widen(struct om_marked_share *quota, int marked, int size)
{
    if (marked * quota->of > quota->most * size)
        *quota = (struct om_marked_share){marked, size};
}

/* Moving a shape only permutes the colours under it. */
static void admit_shape(struct om_marked_share *quotas, const struct om_shape *shape,
                        enum om_pattern pattern, int period)
{
    int counts[MOST_CLASSES] = {0};
    for (int k = 0; k < shape->cell_count; k++)
        counts[colour_of(pattern, period, shape->cells[k].x, shape->cells[k].y)]++;
    for (int colour = 0; colour < colour_count(pattern, period); colour++) {
        widen(&quotas[0], counts[colour], shape->cell_count);
        widen(&quotas[1], shape->cell_count - counts[colour], shape->cell_count);
    }
}

void om_colourings_build(struct om_colourings *colourings, const omino_pieces *pieces,
                         const int64_t *stock)
{
    int longest = 2;
    for (int i = 0; i < pieces->shape_count; i++)
        if (stock[pieces->piece_of_shape[i]])
            longest = OM_MAX(longest, OM_MAX(pieces->shapes[i].width, pieces->shapes[i].height));
    colourings->longest_period = OM_MIN(longest, OM_MOST_COLOURS);
    for (int period = 2; period <= colourings->longest_period; period++)
        for (int pattern = 0; pattern < OM_PATTERNS; pattern++) {
            struct om_marked_share *quotas = colourings->quotas[period][pattern];
            quotas[0] = quotas[1] = (struct om_marked_share){0, 1};
            for (int i = 0; i < pieces->shape_count; i++)
                if (stock[pieces->piece_of_shape[i]])
                    admit_shape(quotas, &pieces->shapes[i], pattern, period);
        }
}

/* Counts the cells of each colour of the dots, of which the other patterns are unions. */
static int64_t count_dots(const omino_grid *target, int period, int64_t *dots)
{
    uint64_t first_column = 0;
    for (int x = 0; x < 64; x += period)
        first_column |= UINT64_C(1) << x;
    int64_t cells = 0;
    for (int y = 0; y < target->height; y++)
        for (int word = 0; word < target->row_words; word++) {
            uint64_t bits = om_grid_row(target, y)[word];
            int64_t *row = dots + period * (y % period);
            for (int shift = 0, x = 64 * word % period; shift < period && bits; shift++) {
                int count = om_bit_count(bits & first_column << shift);
                row[x + shift - (x + shift >= period ? period : 0)] += count;
                cells += count;
            }
        }
    return cells;
}

static int64_t forced_errors(const struct om_imbalance *it, bool overhang)
{
    int others = it->quota.of - it->quota.most;
    int64_t gap = it->marked * others - it->unmarked * it->quota.most;
    int eased_by_one_error = OM_MAX(others, overhang ? it->quota.most : 1);
    return gap > 0 ? (gap + eased_by_one_error - 1) / eased_by_one_error : 0;
}

struct om_imbalance om_worst_imbalance(const struct om_colourings *colourings,
                                       const omino_grid *target, bool overhang)
{
    struct om_imbalance worst = {0};
    for (int period = 2; period <= colourings->longest_period; period++) {
        int64_t dots[MOST_CLASSES] = {0}, cells = count_dots(target, period, dots);
        for (int pattern = 0; pattern < OM_PATTERNS; pattern++) {
            int64_t counts[MOST_CLASSES] = {0};
            for (int dot = 0; dot < period * period; dot++)
                counts[colour_of(pattern, period, dot, dot / period)] += dots[dot];
            for (int i = 0; i < 2 * colour_count(pattern, period); i++) {
                int others = i % 2;
                int64_t marked = others ? cells - counts[i / 2] : counts[i / 2];
                struct om_imbalance it = {.pattern = pattern,
                                          .period = period,
                                          .marks_others = others,
                                          .quota = colourings->quotas[period][pattern][others],
                                          .marked = marked,
                                          .unmarked = cells - marked};
                it.errors = forced_errors(&it, overhang);
                worst = it.errors > worst.errors ? it : worst;
            }
        }
    }
    return worst;
}
