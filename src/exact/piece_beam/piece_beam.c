/* A beam that only keeps its edge short uses the handy pieces first, and ends with awkward ones
 * that fit nowhere. So each piece has a bonus. After a pass it rises for the pieces that the beam
 * still held in its last full layer, and falls for those that it had spent.
 *
 * With prices, a piece also pays its reduced cost: its price less the dual value of its cells. */
#include "exact/piece_beam/piece_beam.h"

#include "base/bits.h"
#include "base/random.h"
#include "problem/prices.h"
#include "problem/sizes.h"

#include <math.h>

/* In sides. Bonuses in proportion to the cells change nothing, since a layer's states have equally
 * many. */
enum {
    FILLER_COST = 6,
    PLAIN_BONUS_PER_CELL = 2,
    MOST_PRICE_BONUS = 4,
    MOST_BONUS = 256,
    FILLER_LEARNING = 4
};

enum { FIRST_WIDTH = 8, GROWTH_PERCENT = 15, MOST_LINKS = 1 << 23, MOST_WIDTH = 1 << 15 };

static int32_t bounded(int64_t bonus)
{
    return (int32_t)OM_MIN(OM_MAX(bonus, -MOST_BONUS * OM_SIDE_UNIT), MOST_BONUS * OM_SIDE_UNIT);
}

/* In cells that would be wasted at the same cost. */
static double reduced_cost(const struct om_piece_beam *beam, const struct om_form *form,
                           double rate)
{
    const omino_pieces *pieces = beam->layout.region->pieces;
    double scale = fabs(rate);
    for (int piece = 0; piece < pieces->piece_count && rate == 0; piece++)
        scale = fmax(scale, fabs((double)beam->prices[piece]) / om_piece_size(pieces, piece));
    double cells_price = rate * form->size;
    return scale > 0 ? ((double)beam->prices[form->piece] - cells_price) / scale : 0;
}

/* To start with, a wanted piece earns more the longer its outline and the fewer its shapes. */
static void give_first_bonus(struct om_piece_beam *beam, int index,
                             struct om_piece_beam_request request)
{
    const struct om_region *region = beam->layout.region;
    const struct om_form *form = &beam->layout.forms[index];
    int piece = form->piece, shapes = region->pieces->pieces[piece].shape_count;
    bool is_filler = region->shapes[index].filler,
         is_limited = region->stock[piece] != OM_UNLIMITED;
    bool is_tight =
        om_stock_area(region->pieces, region->stock) < region->cell_count + region->cell_count / 8;
    double cost = request.seeks_price ? reduced_cost(beam, form, request.rate) : 0;
    beam->is_wanted[piece] =
        is_limited && (is_filler || is_tight || cost < 0 || om_least_count(region->pieces, piece));
    int64_t bonus =
        is_filler ? (request.seeks_price ? PLAIN_BONUS_PER_CELL : -FILLER_COST) * OM_SIDE_UNIT
        : beam->is_wanted[piece]
            ? form->outline * OM_SIDE_UNIT + (OM_MAX_ORIENTATIONS - shapes) * OM_SIDE_UNIT / 5
            : PLAIN_BONUS_PER_CELL * form->size * OM_SIDE_UNIT;
    double sides = cost > 0 ? fmin(cost * (FILLER_COST + PLAIN_BONUS_PER_CELL), MOST_BONUS)
                            : fmax(cost, -MOST_PRICE_BONUS);
    beam->bonuses[piece] = bounded(bonus - (int64_t)(sides * OM_SIDE_UNIT));
}

bool om_piece_beam_start(struct om_piece_beam *beam, const struct om_region *region,
                         struct om_piece_beam_request request, struct om_run *run)
{
    int pieces = region->pieces->piece_count;
    *beam = (struct om_piece_beam){.pass = {&beam->layout, .seed = request.seed, .run = run},
                                   .width_in_16ths = 16 * FIRST_WIDTH};
    OM_POOL_NEW(&beam->pool, beam->bonuses, pieces);
    OM_POOL_NEW(&beam->pool, beam->is_wanted, pieces);
    OM_POOL_NEW(&beam->pool, beam->prices, pieces);
    OM_POOL_NEW(&beam->pool, beam->pass.held, pieces);
    OM_POOL_NEW(&beam->pool, beam->pass.laid, region->cell_count);
    if (!om_layout_build(&beam->layout, region, request.is_reversed, &beam->pool))
        return false;
    for (const struct om_region_shape *shape = region->shapes;
         shape < region->shapes + region->shape_count; shape++)
        beam->prices[shape->piece] =
            shape->filler ? 0 : om_price_of_copies(region->pieces, shape->piece, 1);
    for (int index = 0; index < region->shape_count; index++)
        if (!index || region->shapes[index].piece != region->shapes[index - 1].piece)
            give_first_bonus(beam, index, request);
    beam->pass.bonuses = beam->bonuses;
    beam->pass.prices = request.seeks_price ? beam->prices : NULL;
    return true;
}

/* Of its copies that were still held, in parts of OM_SIDE_UNIT. */
static int64_t held_share(const struct om_piece_beam *beam, int piece)
{
    int64_t copies = beam->layout.region->stock[piece] * beam->pass.holders;
    return copies ? (int64_t)beam->pass.held[piece] * OM_SIDE_UNIT / copies : 0;
}

static void learn(struct om_piece_beam *beam)
{
    const struct om_region *region = beam->layout.region;
    int64_t weighted = 0, area = 0;
    for (int piece = 0; piece < region->pieces->piece_count; piece++)
        if (beam->is_wanted[piece]) {
            int64_t cells = region->stock[piece] * om_piece_size(region->pieces, piece);
            weighted += held_share(beam, piece) * cells;
            area += cells;
        }
    int64_t mean = area ? weighted / area : 0;
    for (int index = 0; index < region->shape_count; index++) {
        int piece = region->shapes[index].piece;
        if (!beam->is_wanted[piece] || (index && piece == region->shapes[index - 1].piece))
            continue;
        int64_t lesson = held_share(beam, piece) - mean;
        beam->bonuses[piece] = bounded(
            beam->bonuses[piece] + lesson * (region->shapes[index].filler ? FILLER_LEARNING : 1));
    }
}

bool om_piece_beam_go(struct om_piece_beam *beam, uint64_t *steps,
                      const _Atomic uint64_t *most_steps)
{
    const struct om_region *region = beam->layout.region;
    struct om_beam_pass *pass = &beam->pass;
    int widest = OM_MIN(MOST_LINKS / OM_MAX(om_region_most_pieces(region), 1), MOST_WIDTH);
    pass->width = beam->width_in_16ths / 16;
    pass->steps = *steps;
    pass->most_steps = most_steps;
    pass->seed = om_hash(pass->seed + 1);
    if (!om_take_beam_pass(pass))
        return false;
    *steps = pass->steps;
    learn(beam);
    if (pass->was_full)
        beam->width_in_16ths =
            OM_MIN(beam->width_in_16ths * (100 + GROWTH_PERCENT) / 100, 16 * widest);
    return true;
}
