/* The k-medians problem, by greedy choice and then swaps until none helps. One pass over the
 * samples weighs a newcomer against every chosen colour at once, as in Schubert and Rousseeuw's
 * FastPAM: a sample can only move to the newcomer, or, if its own colour goes, to its second best.
 *
 * If colours can run out, more swaps follow, by a quick sharing out that heeds the stock.
 *
 * A sample is a distinct colour of the picture. If there are too many, like colours are merged.
 * Costs are integers, so each swap lowers their sum, and the search ends. */
#include "mosaic/best_colors.h"

#include "base/bits.h"
#include "base/memory.h"

enum { MOST_STOCK_WORK = 1 << 28, BARE_TO_FAR = 1 << 10 };
enum { MOST_COSTS = 1 << 20, COST_UNIT = 1 << 16, FAR = 128 * COST_UNIT };

struct sample {
    int32_t cells, least, second; /* the costs of the two best among the chosen */
    int nearest;
};

struct search {
    int sample_count, color_count;
    struct sample *samples;
    int32_t *costs; /* a row of samples for each colour */
    bool is_chosen[OM_MAX_COLORS];
    int64_t stock[OM_MAX_COLORS]; /* in cells */
    bool can_run_out;
};

/* With the channels' bits interleaved above the colour, like colours sort together. */
static uint64_t key_of(uint32_t color)
{
    uint64_t key = color;
    for (int bit = 0; bit < 8; bit++)
        key |= (uint64_t)((color >> bit & 1) | (color >> (15 + bit) & 2) | (color >> (6 + bit) & 4))
               << (24 + 3 * bit);
    return key;
}

static int compare_keys(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void sort_cells(const struct om_mosaic_order *order, uint64_t *keys)
{
    size_t count = 0;
    for (int y = 0, cell = 0; y < order->target->height; y++)
        for (int x = 0; x < order->target->width; x++, cell++)
            if (om_grid_get(order->target, x, y))
                keys[count++] = key_of(order->shown[cell]);
    qsort(keys, count, sizeof *keys, compare_keys);
}

static int count_samples(const uint64_t *keys, int count, int shift)
{
    int samples = 1;
    for (int i = 1; i < count; i++)
        samples += keys[i] >> shift != keys[i - 1] >> shift;
    return samples;
}

static uint32_t mean_of(const uint64_t *keys, int count)
{
    uint32_t mean = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t sum = count / 2;
        for (int i = 0; i < count; i++)
            sum += keys[i] >> shift & 255;
        mean |= sum / count << shift;
    }
    return mean;
}

static bool take_samples(struct search *it, const uint64_t *keys, int count,
                         const struct om_swatches *swatches)
{
    int shift = 24;
    while ((it->sample_count = count_samples(keys, count, shift)) > MOST_COSTS / it->color_count)
        shift++;
    it->samples = om_allocate(it->sample_count, sizeof *it->samples);
    it->costs = om_allocate((size_t)it->sample_count * it->color_count, sizeof *it->costs);
    if (!it->samples || !it->costs)
        return false;
    for (int sample = 0, start = 0, end; start < count; sample++, start = end) {
        for (end = start + 1; end < count && keys[end] >> shift == keys[start] >> shift;)
            end++;
        it->samples[sample] = (struct sample){end - start, FAR, FAR};
        struct om_lab mean = om_lab_of(mean_of(keys + start, end - start));
        for (int color = 0; color < it->color_count; color++)
            it->costs[color * it->sample_count + sample] =
                (int32_t)(COST_UNIT * om_color_difference(&mean, &swatches->colors[color]));
    }
    return true;
}

static void choose(struct search *it, int color)
{
    const int32_t *cost = it->costs + (size_t)color * it->sample_count;
    it->is_chosen[color] = true;
    for (struct sample *at = it->samples; at < it->samples + it->sample_count; at++, cost++)
        if (*cost < at->least)
            *at = (struct sample){at->cells, *cost, at->least, color};
        else
            at->second = OM_MIN(at->second, *cost);
}

static void swap(struct search *it, int leaving, int newcomer)
{
    it->is_chosen[leaving] = false;
    it->is_chosen[newcomer] = true;
    for (int i = 0; i < it->sample_count; i++)
        it->samples[i].least = it->samples[i].second = FAR;
    for (int color = 0; color < it->color_count; color++)
        if (it->is_chosen[color])
            choose(it, color);
}

static int64_t gain_of(const struct search *it, int newcomer)
{
    const int32_t *costs = it->costs + (size_t)newcomer * it->sample_count;
    int64_t gain = 0;
    for (int i = 0; i < it->sample_count; i++)
        gain += (int64_t)it->samples[i].cells * OM_MAX(it->samples[i].least - costs[i], 0);
    return gain;
}

static void add_best(struct search *it)
{
    int best = 0;
    int64_t most = -1;
    for (int color = 0; color < it->color_count; color++) {
        int64_t gain = it->is_chosen[color] ? -1 : gain_of(it, color);
        best = gain > most ? color : best;
        most = OM_MAX(most, gain);
    }
    choose(it, best);
}

/* Swaps it for the colour that would be missed least, if that helps. */
static bool try_newcomer(struct search *it, int newcomer)
{
    const int32_t *cost = it->costs + (size_t)newcomer * it->sample_count;
    int64_t losses[OM_MAX_COLORS] = {0};
    for (const struct sample *at = it->samples; at < it->samples + it->sample_count; at++, cost++)
        losses[at->nearest] +=
            (int64_t)at->cells * (OM_MIN(*cost, at->second) - OM_MIN(*cost, at->least));
    int leaving = -1;
    for (int color = 0; color < it->color_count; color++)
        if (it->is_chosen[color] && (leaving < 0 || losses[color] < losses[leaving]))
            leaving = color;
    if (leaving < 0 || losses[leaving] >= gain_of(it, newcomer))
        return false;
    swap(it, leaving, newcomer);
    return true;
}

/* Each sample in turn takes the best chosen colours that are left. */
static int64_t cost_from_stock(const struct search *it, int64_t *work)
{
    int colors[OM_MAX_COLORS], count = 0;
    int64_t left[OM_MAX_COLORS], total = 0;
    for (int color = 0; color < it->color_count; color++)
        if (it->is_chosen[color]) {
            left[count] = it->stock[color];
            colors[count++] = color;
        }
    *work += (int64_t)it->sample_count * count;
    for (int i = 0; i < it->sample_count; i++)
        for (int64_t cells = it->samples[i].cells; cells;) {
            int best = -1;
            int32_t least = FAR;
            for (int k = 0; k < count; k++) {
                int32_t cost = left[k] ? it->costs[colors[k] * it->sample_count + i] : FAR;
                best = cost < least ? k : best;
                least = OM_MIN(least, cost);
            }
            int64_t taken = best < 0 ? cells : OM_MIN(cells, left[best]);
            if (best >= 0)
                left[best] -= taken;
            total += taken * least * (best < 0 ? BARE_TO_FAR : 1);
            cells -= taken;
        }
    return total;
}

static void swap_by_stock(struct search *it)
{
    int64_t work = 0, least = cost_from_stock(it, &work);
    int pairs = it->color_count * it->color_count;
    for (int pair = 0, idle = 0; idle < pairs && work < MOST_STOCK_WORK;
         pair = (pair + 1) % pairs, idle++) {
        bool *leaving = &it->is_chosen[pair / it->color_count],
             *newcomer = &it->is_chosen[pair % it->color_count];
        if (!*leaving || *newcomer)
            continue;
        *leaving = false;
        *newcomer = true;
        int64_t cost = cost_from_stock(it, &work);
        *leaving = cost >= least;
        *newcomer = cost < least;
        idle = cost < least ? 0 : idle;
        least = OM_MIN(least, cost);
    }
}

static void search(struct search *it, int wanted, struct om_color_choice *choice)
{
    for (int count = 0; count < wanted; count++)
        add_best(it);
    for (int color = 0, idle = 0; idle < it->color_count; color = (color + 1) % it->color_count)
        idle = !it->is_chosen[color] && try_newcomer(it, color) ? 0 : idle + 1;
    if (it->can_run_out)
        swap_by_stock(it);
    choice->count = 0;
    for (int color = 0; color < it->color_count; color++)
        if (it->is_chosen[color])
            choice->indices[choice->count++] = choice->indices[color];
}

bool om_keep_best_colors(const struct om_mosaic_order *order, int wanted,
                         struct om_color_choice *choice)
{
    if (choice->count <= wanted)
        return true;
    int count = (int)om_grid_count(order->target);
    uint64_t *keys = om_allocate(count, sizeof *keys);
    if (!keys)
        return false;
    sort_cells(order, keys);
    struct om_swatches swatches;
    om_swatches_of_choice(order->palette, choice, &swatches);
    struct search it = {.color_count = choice->count};
    int64_t stock[OM_MAX_COLORS];
    om_cells_in_stock(order, stock);
    for (int i = 0; i < choice->count; i++) {
        it.stock[i] = stock[choice->indices[i]];
        it.can_run_out |= it.stock[i] && it.stock[i] < count;
    }
    bool has_samples = take_samples(&it, keys, count, &swatches);
    if (has_samples)
        search(&it, wanted, choice);
    free(keys);
    free(it.samples);
    free(it.costs);
    return has_samples;
}
