/* A depth-first search covers the lifted cells, always the first open one next, and tries the cheap
 * shapes first. It takes the cheapest other layout that it finds, if that is within the allowance.
 * A layout costs what its pieces do in spread.c, what its joints do in joints.c, and something for
 * each contact of like pieces. */
#include "tile/mix/layout.h"

#include "base/bits.h"

#include <math.h>
#include <string.h>

enum { MOST_CHOICES = 32, TRIES = 70, TRIES_PER_LAYOUT = 3, WORK_PER_STEP = 12 };

/* Of two like pieces that share a side of mean length. */
static const float contact_cost = 1;

/* Up to so much is added to the cost of a mean piece, to vary the order of the choices. */
static const float noise = 4;

/* Its x and y count from the top left of the frame. */
struct search {
    struct om_site *site;
    const struct om_stencil *stencils;
    int left, top; /* of the frame, in the site */
    float looks;
    struct om_rectangle box; /* of the lifted pieces */
    int area;
    uint64_t open[OM_FRAME + OM_HEAD_ROWS];
    struct om_joint_view joints;
    struct om_layout old, laid, best;
    float lowest_rate; /* no cell is covered for less */
    float bar;         /* what a layout must beat */
    int tries_left;
    int work; /* in parts of a step, by rough weights of what each function does */
};

static struct om_placement in_site(const struct search *search, struct om_placement at)
{
    return (struct om_placement){at.x + search->left, at.y + search->top, at.shape};
}

static struct om_placement in_frame(const struct search *search, struct om_placement at)
{
    return (struct om_placement){at.x - search->left, at.y - search->top, at.shape};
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

static void toggle_in_view(struct search *search, const struct om_layout *layout)
{
    for (const struct om_placement *at = layout->pieces; at < layout->pieces + layout->count; at++)
        om_view_toggle(&search->joints, &search->stencils[at->shape], at->x, at->y);
}

static float cost_of_joints(struct search *search, const struct om_layout *layout, float enough)
{
    toggle_in_view(search, layout);
    float cost = search->looks * om_view_cost(&search->joints, enough / search->looks);
    toggle_in_view(search, layout);
    search->work += search->box.right - search->box.left + search->box.bottom - search->box.top;
    return cost;
}

static void mark_in_site(struct search *search, const struct om_layout *layout, bool lays)
{
    for (int i = 0; i < layout->count; i++)
        om_site_mark(search->site, in_site(search, layout->pieces[i]), lays);
}

static float cost_of_contacts(struct search *search, const struct om_layout *layout)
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
    mark_in_site(search, layout, false);
    search->work += search->area / 2;
    return search->looks * contact_cost * (float)contacts / site->stencils->mean_side;
}

static bool is_the_old_layout(const struct search *search)
{
    int same = 0;
    for (int i = 0; i < search->laid.count && same == i; i++)
        for (int k = 0; k < search->old.count; k++)
            same += !memcmp(&search->laid.pieces[i], &search->old.pieces[k],
                            sizeof *search->old.pieces);
    return same == search->laid.count;
}

static void judge(struct search *search, float cost)
{
    if (is_the_old_layout(search))
        return;
    search->tries_left -= TRIES_PER_LAYOUT;
    cost += cost_of_joints(search, &search->laid, search->bar - cost);
    if (cost < search->bar)
        cost += cost_of_contacts(search, &search->laid);
    if (cost < search->bar) {
        search->bar = cost;
        search->best = search->laid;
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
            float rank =
                om_spread_cost(&site->spread, shape) / (float)search->stencils[shape].size +
                noise * (float)om_random_fraction(&site->random) / site->stencils->mean_size;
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
    else if (search->laid.count < OM_MOST_LAID)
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

static void count_pieces(struct search *search, const struct om_layout *layout, int sign)
{
    for (int i = 0; i < layout->count; i++)
        om_spread_count(&search->site->spread, in_site(search, layout->pieces[i]), sign);
}

static float cost_of_old_layout(struct search *search)
{
    struct om_spread *spread = &search->site->spread;
    const struct om_layout *old = &search->old;
    float cost = cost_of_joints(search, old, INFINITY) + cost_of_contacts(search, old);
    for (int i = 0; i < old->count; i++) {
        cost += om_spread_cost(spread, old->pieces[i].shape);
        om_spread_try(spread, old->pieces[i].shape, 1);
    }
    for (int i = 0; i < old->count; i++)
        om_spread_try(spread, old->pieces[i].shape, -1);
    return cost;
}

static void open_cells(struct search *search, const struct om_layout *lifted)
{
    struct om_rectangle box = {OM_FRAME, OM_FRAME};
    for (int i = 0; i < lifted->count; i++) {
        struct om_placement at = in_frame(search, lifted->pieces[i]);
        const struct om_stencil *it = &search->stencils[at.shape];
        toggle_cells(search, at);
        search->old.pieces[search->old.count++] = at;
        search->area += it->size;
        box = (struct om_rectangle){OM_MIN(box.left, at.x), OM_MIN(box.top, at.y),
                                    OM_MAX(box.right, at.x + it->width),
                                    OM_MAX(box.bottom, at.y + it->height)};
    }
    search->box = box;
}

static void prepare(struct search *search, float allowance)
{
    struct om_site *site = search->site;
    struct om_rectangle box = search->box;
    int shapes = site->stencils->pieces->shape_count;
    count_pieces(search, &search->old, -1);
    om_spread_quote(&site->spread,
                    (struct om_rectangle){search->left + box.left, search->top + box.top,
                                          search->left + box.right, search->top + box.bottom});
    om_view_joints(&search->joints, &site->joints, search->left, search->top, box);
    toggle_in_view(search, &search->old);
    search->lowest_rate = INFINITY;
    for (int shape = 0; shape < shapes; shape++) {
        float rate = om_spread_cost(&site->spread, shape) / (float)search->stencils[shape].size;
        search->lowest_rate = OM_MIN(search->lowest_rate, rate);
    }
    search->bar = cost_of_old_layout(search) + allowance;
    search->work += shapes + 12 * search->old.count;
}

static void toggle_in_site(struct search *search, const struct om_layout *layout)
{
    for (int i = 0; i < layout->count; i++) {
        struct om_placement at = in_site(search, layout->pieces[i]);
        om_joints_toggle(&search->site->joints, &search->stencils[at.shape], at.x, at.y);
    }
}

void om_fill_opening(struct om_site *site, struct om_opening *opening)
{
    struct search search = {site,         site->stencils->of_shape, opening->left,
                            opening->top, opening->looks,           .tries_left = TRIES};
    open_cells(&search, &opening->lifted);
    prepare(&search, opening->allowance);
    if (opening->first && fits(&search, in_frame(&search, *opening->first)))
        try_piece(&search, in_frame(&search, *opening->first), search.box.top, search.area, 0);
    else
        cover_rest(&search, search.box.top, search.area, 0);
    const struct om_layout *result = search.best.count ? &search.best : &search.old;
    if (search.best.count) {
        toggle_in_site(&search, &search.old);
        toggle_in_site(&search, result);
    }
    count_pieces(&search, result, 1);
    mark_in_site(&search, result, true);
    opening->steps += search.work / WORK_PER_STEP;
    opening->is_cut_short = search.tries_left <= 0;
}
