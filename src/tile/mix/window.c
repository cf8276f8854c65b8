/* A depth-first search covers the lifted cells, always the first open one next, and tries the cheap
 * shapes first. The cheapest other layout that it finds is taken if it costs less than the old one
 * plus a random allowance, as in Metropolis's rule. The lifted pieces have one colour, and the new
 * ones cover just their cells. So no error changes, and no wall or colour is crossed. */
#include "tile/mix/window.h"

#include "base/bits.h"
#include "base/powers.h"

#include <math.h>
#include <string.h>

enum { MOST_LIFTED = 32, MOST_LAID = 64, MOST_CHOICES = 32, LONGEST_WINDOW = 24 };

/* Of two like pieces that share a side of mean length. */
#define contact_cost TUNE("CC", 1)

/* Its placements count from the top left of the frame. */
struct layout {
    int count;
    struct om_placement pieces[MOST_LAID];
};

struct search {
    struct om_site *site;
    const struct om_stencil *stencils;
    int left, top;           /* of the frame, in the site */
    struct om_rectangle box; /* of the lifted pieces, in the frame */
    uint64_t open[OM_FRAME + OM_HEAD_ROWS];
    struct om_joint_view joints;
    struct layout old, laid, best;
    int area;
    float lowest_rate; /* no cell is covered for less */
    float bar;         /* what a layout must beat */
    int tries_left;
    int work;
};

static struct om_placement in_site(const struct search *search, struct om_placement at)
{
    return (struct om_placement){at.x + search->left, at.y + search->top, at.shape};
}

static inline void toggle_cells(struct search *search, struct om_placement at)
{
    const struct om_stencil *it = &search->stencils[at.shape];
    for (int y = 0; y < it->height; y++)
        search->open[at.y + y] ^= it->rows[y] << at.x;
}

static inline bool fits(const struct search *search, struct om_placement at)
{
    const struct om_stencil *it = &search->stencils[at.shape];
    if (!om_lies_in(search->site->stencils, at, search->box))
        return false;
    uint64_t blocked = 0;
    for (int y = 0; y < it->height; y++)
        blocked |= it->rows[y] << at.x & ~search->open[at.y + y];
    return !blocked;
}

static void lift(struct search *search, struct om_placement at)
{
    const struct om_stencil *it = &search->stencils[at.shape];
    struct om_rectangle *box = &search->box;
    om_site_mark(search->site, at, false);
    at.x -= search->left;
    at.y -= search->top;
    toggle_cells(search, at);
    search->old.pieces[search->old.count++] = at;
    search->area += it->size;
    *box = (struct om_rectangle){OM_MIN(box->left, at.x), OM_MIN(box->top, at.y),
                                 OM_MAX(box->right, at.x + it->width),
                                 OM_MAX(box->bottom, at.y + it->height)};
}

static struct om_rectangle overlap_of(struct om_rectangle a, struct om_rectangle b)
{
    return (struct om_rectangle){OM_MAX(a.left, b.left), OM_MAX(a.top, b.top),
                                 OM_MIN(a.right, b.right), OM_MIN(a.bottom, b.bottom)};
}

static int color_at(const struct om_site *site, int x, int y)
{
    return om_grid_color(site->target, site->left + x, site->top + y);
}

/* Those that touch the window, may move, and have the colour of the frame's middle. */
static void lift_pieces(struct search *search, struct om_rectangle window)
{
    const struct om_site *site = search->site;
    int left = search->left, top = search->top;
    int color = color_at(site, left + OM_FRAME / 2, top + OM_FRAME / 2);
    struct om_rectangle room = overlap_of(
        site->box, (struct om_rectangle){left + 1, top + 1, left + OM_FRAME - 1, top + OM_FRAME - 1});
    window = overlap_of(window, room);
    for (int y = window.top; y < window.bottom; y++)
        for (int x = window.left; x < window.right && search->old.count < MOST_LIFTED; x++)
            if (om_site_at(site, x, y)->piece != OM_NO_PIECE && color_at(site, x, y) == color &&
                om_lies_in(site->stencils, om_site_piece(site, x, y), room))
                lift(search, om_site_piece(site, x, y));
}

static void toggle_joints(struct search *search, const struct layout *layout)
{
    for (const struct om_placement *at = layout->pieces; at < layout->pieces + layout->count; at++)
        om_view_toggle(&search->joints, &search->stencils[at->shape], at->x, at->y);
}

static float cost_of_joints(struct search *search, const struct layout *layout)
{
    toggle_joints(search, layout);
    float cost = om_view_cost(&search->joints);
    toggle_joints(search, layout);
    search->work += search->box.right - search->box.left + search->box.bottom - search->box.top;
    return cost;
}

static void mark(struct search *search, const struct layout *layout, bool lays)
{
    for (int i = 0; i < layout->count; i++)
        om_site_mark(search->site, in_site(search, layout->pieces[i]), lays);
}

static float cost_of_contacts(struct search *search, const struct layout *layout)
{
    struct om_site *site = search->site;
    if (site->stencils->pieces->piece_count == 1)
        return 0;
    int contacts = 0;
    for (int i = 0; i < layout->count; i++) {
        struct om_placement at = in_site(search, layout->pieces[i]);
        const struct om_shape *shape = &site->stencils->pieces->shapes[at.shape];
        for (int k = 0, piece = search->stencils[at.shape].piece; k < shape->cell_count; k++) {
            const struct om_site_cell *cell =
                om_site_at(site, at.x + shape->cells[k].x, at.y + shape->cells[k].y);
            contacts += (cell[-1].piece == piece) + (cell[1].piece == piece) +
                        (cell[-site->width].piece == piece) + (cell[site->width].piece == piece);
        }
        om_site_mark(site, at, true);
    }
    mark(search, layout, false);
    search->work += search->area / 2;
    return contact_cost * (float)contacts / site->stencils->mean_side;
}

static bool is_the_old_layout(const struct search *search)
{
    int same = 0;
    for (int i = 0; i < search->laid.count && same == i; i++)
        for (int k = 0; k < search->old.count; k++)
            same += !memcmp(&search->laid.pieces[i], &search->old.pieces[k], sizeof *search->old.pieces);
    return same == search->laid.count;
}

static void judge(struct search *search, float cost)
{
    if (is_the_old_layout(search))
        return;
    search->tries_left -= (int)TUNE("LEAF", 3);
    cost += cost_of_joints(search, &search->laid);
    if (cost < search->bar)
        cost += cost_of_contacts(search, &search->laid);
    if (cost < search->bar) {
        search->bar = cost;
        search->best.count = search->laid.count;
        memcpy(search->best.pieces, search->laid.pieces, search->laid.count * sizeof *search->laid.pieces);
    }
}

struct choice {
    struct om_placement at;
    float rank;
};

/* The placements on the first open cell, from the most promising. Gives their number. */
static int list_choices(struct search *search, int y, struct choice choices[MOST_CHOICES + 1])
{
    struct om_site *site = search->site;
    int x = om_lowest_bit(search->open[y]), count = 0, shapes = site->stencils->pieces->shape_count;
    uint64_t blocked = ~om_head_at(search->open + y, x);
    for (int first = 0; first < shapes; first += 64) {
        uint64_t likely = 0;
        for (int shape = OM_MIN(first + 64, shapes); shape-- > first;)
            likely = 2 * likely + !(site->stencils->heads[shape] & blocked);
        for (; likely; likely &= likely - 1) {
            int shape = first + om_lowest_bit(likely);
            struct om_placement at = {x - search->stencils[shape].anchor, y, shape};
            if (!fits(search, at))
                continue;
            float rank = om_spread_cost(&site->spread, shape) / (float)search->stencils[shape].size +
                         TUNE("NZ", 4) * (float)om_random_fraction(&site->random) / site->stencils->mean_size;
            int place = count;
            for (; place && choices[place - 1].rank > rank; place--)
                choices[place] = choices[place - 1];
            choices[place] = (struct choice){at, rank};
            count += count < MOST_CHOICES;
            search->work++;
        }
    }
    search->work += 3 + shapes / 12;
    return count;
}

static void cover_rest(struct search *search, int y, int area, float cost);

static void try_piece(struct search *search, struct om_placement at, int y, int area, float cost)
{
    struct om_spread *spread = &search->site->spread;
    cost += om_spread_cost(spread, at.shape);
    area -= search->stencils[at.shape].size;
    if (cost + (float)area * search->lowest_rate >= search->bar)
        return;
    search->laid.pieces[search->laid.count++] = at;
    toggle_cells(search, at);
    om_spread_try(spread, at.shape, 1);
    if (!area)
        judge(search, cost);
    else if (search->laid.count < MOST_LAID)
        cover_rest(search, y, area, cost);
    om_spread_try(spread, at.shape, -1);
    toggle_cells(search, at);
    search->laid.count--;
}

/* `area` cells are open, and none above row y. */
static void cover_rest(struct search *search, int y, int area, float cost)
{
    while (!search->open[y])
        y++;
    struct choice choices[MOST_CHOICES + 1];
    int count = list_choices(search, y, choices);
    search->tries_left--;
    for (int i = 0; i < count && search->tries_left > 0; i++)
        try_piece(search, choices[i].at, y, area, cost);
}

static void count_pieces(struct search *search, const struct layout *layout, int sign)
{
    for (int i = 0; i < layout->count; i++)
        om_spread_count(&search->site->spread, in_site(search, layout->pieces[i]), sign);
}

static float cost_of_old_layout(struct search *search)
{
    struct om_spread *spread = &search->site->spread;
    const struct layout *old = &search->old;
    float cost = cost_of_joints(search, old) + cost_of_contacts(search, old);
    for (int i = 0; i < old->count; i++) {
        cost += om_spread_cost(spread, old->pieces[i].shape);
        om_spread_try(spread, old->pieces[i].shape, 1);
    }
    for (int i = 0; i < old->count; i++)
        om_spread_try(spread, old->pieces[i].shape, -1);
    return cost;
}

static void prepare(struct search *search, float heat)
{
    struct om_site *site = search->site;
    struct om_rectangle box = search->box;
    int shapes = site->stencils->pieces->shape_count;
    count_pieces(search, &search->old, -1);
    om_spread_quote(&site->spread,
                    (struct om_rectangle){search->left + box.left, search->top + box.top,
                                          search->left + box.right, search->top + box.bottom});
    om_view_joints(&search->joints, &site->joints, search->left, search->top, box);
    toggle_joints(search, &search->old);
    search->lowest_rate = INFINITY;
    for (int shape = 0; shape < shapes; shape++) {
        float rate = om_spread_cost(&site->spread, shape) / (float)search->stencils[shape].size;
        search->lowest_rate = OM_MIN(search->lowest_rate, rate);
    }
    search->bar =
        cost_of_old_layout(search) - heat * (float)om_log2(1 - om_random_fraction(&site->random));
    search->work += shapes + 12 * search->old.count;
}

static void keep_joints(struct search *search, const struct layout *layout)
{
    for (int i = 0; i < layout->count; i++) {
        struct om_placement at = in_site(search, layout->pieces[i]);
        om_joints_toggle(&search->site->joints, &search->stencils[at.shape], at.x, at.y);
    }
}

long ST[8];
void om_mix_window(struct om_site *site, struct om_windows *windows)
{
    struct om_random *random = &site->random;
    int cell = site->loose[om_random_below(random, site->loose_count)];
    int x = cell % site->width, y = cell / site->width;
    struct search search;
    search.site = site;
    search.stencils = site->stencils->of_shape;
    search.left = x - OM_FRAME / 2;
    search.top = y - OM_FRAME / 2;
    search.box = (struct om_rectangle){OM_FRAME, OM_FRAME};
    memset(search.open, 0, sizeof search.open);
    search.old.count = search.laid.count = search.best.count = search.area = 0;
    search.work = 10;
    search.tries_left = (int)TUNE("TRIES", 150);
    bool forces = om_random_fraction(random) < TUNE("FORCE", 0.25f);
    int width, height, shape = 0;
    if (forces) {
        shape = om_random_below(random, site->stencils->pieces->shape_count);
        int other = om_random_below(random, site->stencils->pieces->shape_count);
        if (om_spread_cost(&site->spread, other) < om_spread_cost(&site->spread, shape)) shape = other;
        width = search.stencils[shape].width + om_random_below(random, 2);
        height = search.stencils[shape].height + om_random_below(random, 2);
    } else {
        float side = site->stencils->mean_side * (1 + windows->reach);
        width = 1 + (int)(side * (0.25 + 0.75 * om_random_fraction(random)));
        height = 1 + (int)(side * (0.25 + 0.75 * om_random_fraction(random)));
    }
    int left = x - (width - om_random_below(random, 2)) / 2, top = y - (height - om_random_below(random, 2)) / 2;
    struct om_rectangle window = {left, top, left + width, top + height};
    lift_pieces(&search, window);
    const struct layout *result = &search.old;
    if (search.old.count) {
        prepare(&search, windows->heat);
        struct om_placement at = {left - search.left, top - search.top, shape};
        if (forces && om_is_in_stock(site->stencils->pieces, shape) && fits(&search, at))
            try_piece(&search, at, search.box.top, search.area, 0);
        else
            cover_rest(&search, search.box.top, search.area, 0);
        if (search.best.count) {
            result = &search.best;
            keep_joints(&search, &search.old);
            keep_joints(&search, result);
        }
        count_pieces(&search, result, 1);
    }
    ST[0]++; ST[1] += search.old.count; ST[2] += search.best.count > 0; ST[3] += forces; ST[4] += forces && search.best.count;
    mark(&search, result, true);
    if (!forces) {
        windows->reach += search.tries_left > 0 ? 0.01f : -0.01f * TUNE("SHR", 0.7f);
        windows->reach = OM_MIN(OM_MAX(windows->reach, -0.5f), 3);
    }
    windows->steps += 1 + search.work / 12;
}
