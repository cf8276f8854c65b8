/* The lifted pieces have one colour, and the new ones cover just their cells. So no error changes,
 * and no wall or colour is crossed. The allowance is drawn as in Metropolis's rule. */
#include "tile/mix/window.h"

#include "base/bits.h"
#include "base/powers.h"
#include "tile/mix/layout.h"

enum { MOST_LIFTED = 32, SAMPLES = 24, WINDOWS_PER_OFFER = 10 };
enum { SAMPLES_PER_STEP = 8, CELLS_PER_STEP = 32 };

/* The reach settles where most searches are cut short. That undoes a regular cover far sooner than
 * small windows that are searched to the end. */
static const float growth = 0.03f, shrinkage = 0.005f, least_reach = -0.5f, most_reach = 3;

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
static void lift_pieces(struct om_site *site, struct om_rectangle window,
                        struct om_opening *opening)
{
    int left = opening->left, top = opening->top;
    int color = color_at(site, left + OM_FRAME / 2, top + OM_FRAME / 2);
    struct om_rectangle frame = {left + 1, top + 1, left + OM_FRAME - 1, top + OM_FRAME - 1};
    struct om_rectangle room = overlap_of(site->box, frame);
    struct om_layout *lifted = &opening->lifted;
    window = overlap_of(window, room);
    opening->steps += (window.right - window.left) * (window.bottom - window.top) / CELLS_PER_STEP;
    for (int y = window.top; y < window.bottom; y++)
        for (int x = window.left; x < window.right && lifted->count < MOST_LIFTED; x++) {
            struct om_placement at = om_site_piece(site, x, y);
            if (om_site_at(site, x, y)->piece == OM_NO_PIECE || color_at(site, x, y) != color ||
                !om_lies_in(site->stencils, at, room))
                continue;
            om_site_mark(site, at, false);
            lifted->pieces[lifted->count++] = at;
        }
}

/* A piece that is over its count comes first, and then a long joint. */
static int urgency_of(const struct om_site *site, int cell)
{
    int piece = site->cells[cell].piece;
    int length = om_joint_at(&site->joints, cell % site->width, cell / site->width);
    return (site->spread.copies[piece] > site->spread.quotas[piece].most) * OM_FRAME +
           (length >= site->joints.shortest_long) * length;
}

/* The most urgent of so many loose cells. */
static int choose_cell(struct om_site *site, int samples)
{
    int chosen = 0;
    for (int highest = -1; samples--;) {
        int cell = site->loose[om_random_below(&site->random, site->loose_count)];
        int urgency = urgency_of(site, cell);
        chosen = urgency > highest ? cell : chosen;
        highest = OM_MAX(highest, urgency);
    }
    return chosen;
}

/* A shape that was lately in demand. A search in reading order seldom leaves room for a large one.
 */
static int choose_offer(struct om_site *site)
{
    int shapes = site->stencils->pieces->shape_count;
    int one = (int)om_random_below(&site->random, shapes);
    int other = (int)om_random_below(&site->random, shapes);
    return om_spread_cost(&site->spread, other) < om_spread_cost(&site->spread, one) ? other : one;
}

static int choose_side(struct om_site *site, float reach)
{
    float longest = site->stencils->mean_side * (1 + reach);
    return 1 + (int)(longest * (0.25 + 0.75 * om_random_fraction(&site->random)));
}

void om_mix_window(struct om_site *site, struct om_windows *windows)
{
    struct om_random *random = &site->random;
    int samples = om_random_below(random, 2) ? SAMPLES : 1, cell = choose_cell(site, samples);
    int x = cell % site->width, y = cell / site->width, shape = choose_offer(site);
    bool offers = !om_random_below(random, WINDOWS_PER_OFFER) &&
                  om_is_in_stock(site->stencils->pieces, shape);
    const struct om_stencil *offer = &site->stencils->of_shape[shape];
    int width = offers ? offer->width : choose_side(site, windows->reach);
    int height = offers ? offer->height : choose_side(site, windows->reach);
    int left = x - (width - (int)om_random_below(random, 2)) / 2;
    int top = y - (height - (int)om_random_below(random, 2)) / 2;
    struct om_placement first = {left, top, shape};
    struct om_opening opening = {x - OM_FRAME / 2, y - OM_FRAME / 2, .looks = windows->looks,
                                 .first = offers ? &first : NULL};
    opening.allowance = -windows->heat * (float)om_log2(1 - om_random_fraction(random));
    lift_pieces(site, (struct om_rectangle){left, top, left + width, top + height}, &opening);
    if (opening.lifted.count)
        om_fill_opening(site, &opening);
    windows->steps += 2 + samples / SAMPLES_PER_STEP + opening.steps;
    if (!offers)
        windows->reach = opening.is_cut_short ? OM_MAX(windows->reach - shrinkage, least_reach)
                                              : OM_MIN(windows->reach + growth, most_reach);
}
