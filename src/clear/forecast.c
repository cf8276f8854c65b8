/* Knuth's estimate of a search tree. A probe tiles the field by random choices, and stands for as
 * many tilings as the product of their numbers. It counts if real moves can build its tiling.
 *
 * One lucky probe can make a round's mean far too high, so every round must be over the limit. */
#include "clear/forecast.h"

#include "base/error.h"
#include "base/random.h"
#include "clear/layout.h"

enum { ROUNDS = 8, PROBES = 2048, FEWEST_PIECES = 8 };

struct probe {
    struct om_pc_search *search;
    const struct om_pc_field *field;
    const struct om_stocks *stocks;
    struct om_pc_part parts[OM_PC_MAX_PIECES];
    uint64_t tried[(1 << OM_PC_MAX_PIECES) / 64]; /* a bit for each set of those */
};

/* Gives how many tilings it stands for, which is 0 if the run is aborted. */
static double tile_at_random(struct probe *it, struct om_random *random)
{
    const struct om_pc_field *field = it->field;
    uint64_t empty = field->start.empty;
    om_stock left = it->stocks->most;
    double weight = 1;
    for (struct om_pc_part *chosen = it->parts; empty; chosen++) {
        const uint32_t *first = &field->first_part[om_lowest_bit(empty)];
        uint32_t choices = 0;
        for (uint32_t i = first[0]; i < first[1]; i++) {
            struct om_pc_part part = field->parts[i];
            if (!(part.cells & ~empty) && om_stock_count(left, part.piece) &&
                om_pc_can_tile(it->search, empty & ~part.cells, left - om_one_of(part.piece)) &&
                om_random_below(random, ++choices) == 0)
                *chosen = part;
        }
        if (!choices)
            return 0;
        weight *= choices;
        empty &= ~chosen->cells;
        left -= om_one_of(chosen->piece);
    }
    return weight;
}

/* Plays the part, if a move can fill it. */
static bool play_part(const struct probe *it, struct om_pc_position *position,
                      struct om_pc_part part)
{
    struct om_pc_move moves[OM_PC_MAX_MOVES];
    for (int i = om_pc_list_piece_moves(it->search, position, part.piece, moves); i-- > 0;)
        if (om_pc_cells(it->field, position, moves[i].placement) == part.cells) {
            om_pc_play(it->field, position, moves[i].placement);
            return true;
        }
    return false;
}

static bool can_build(struct probe *it, const struct om_pc_position *position, uint32_t laid,
                      om_stock played)
{
    for (int i = 0; i < it->field->pieces; i++) {
        uint32_t more = laid | 1U << i;
        om_stock stock = played + om_one_of(it->parts[i].piece);
        struct om_pc_position next = *position;
        if (more == laid || it->tried[more / 64] >> more % 64 & 1 ||
            om_stock_number(it->stocks, stock) == OM_NOT_INDEXED ||
            !play_part(it, &next, it->parts[i]))
            continue;
        it->tried[more / 64] |= UINT64_C(1) << more % 64;
        if (can_build(it, &next, more, stock))
            return true;
    }
    return !position->empty;
}

static double estimate(struct om_pc_search *search, const struct om_pc_field *field,
                       const struct om_stocks *stocks, struct om_random random)
{
    double sum = 0;
    for (int i = 0; i < PROBES; i++) {
        struct probe probe = {search, field, stocks};
        double weight = tile_at_random(&probe, &random);
        if (weight > 0 && can_build(&probe, &field->start, 0, 0))
            sum += weight;
    }
    return sum / PROBES;
}

omino_status om_pc_forecast(const struct om_pc_batch *batch, struct om_pc_search *search,
                            const struct om_stocks *stocks, uint64_t most_pairs, omino_error *error)
{
    const struct om_pc_field *field = &batch->problem->field;
    if (field->pieces < FEWEST_PIECES) /* their search is short */
        return OMINO_OK;
    size_t most = OM_MIN(most_pairs / batch->queues.count, (uint64_t)OM_MAX_LAYOUTS);
    for (int round = 0; round < ROUNDS; round++)
        if (estimate(search, field, stocks, om_random_from(round)) <= (double)most)
            return OMINO_OK;
    return om_fail(error, OMINO_LIMIT,
                   "a sample shows over %zu solutions, the limit for these queues; lay the first "
                   "pieces, or give fewer queues",
                   most);
}
