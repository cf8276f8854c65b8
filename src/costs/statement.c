#include "costs/statement.h"

#include "base/bits.h"
#include "base/memory.h"

/* Costs are scaled so that whole numbers are fine enough for the duals. */
enum { PRICE_BITS = 21, STAIN_BITS = 16, MOST_STAIN_SHIFT = 5, PRICE_TO_FINE = 100 };

static int compare_supplies(const void *left, const void *right)
{
    const struct om_supply *a = left, *b = right;
    return a->piece != b->piece   ? a->piece - b->piece
           : a->color != b->color ? a->color - b->color
                                  : a->lot - b->lot;
}

static int add_limit(struct om_cost_statement *it, int64_t copies, int64_t most_of_use)
{
    if (!copies || copies >= most_of_use)
        return OM_NO_LIMIT;
    it->limits[it->problem.limit_count] = copies;
    return it->problem.limit_count++;
}

/* Where any colour may stand in, a kind's total is a limit too. It adds nothing, but it tells the
 * search sooner that a piece is short in every colour. */
static void list_supplies(struct om_cost_statement *it, const struct om_lots *lots)
{
    struct om_cost_problem *problem = &it->problem;
    const omino_grid *target = problem->target;
    const omino_pieces *pieces = problem->pieces;
    int64_t cells = om_grid_count(target), cells_of_color[OM_MAX_COLORS] = {0};
    for (int y = 0; problem->colors && y < target->height; y++)
        for (int x = 0; x < target->width; x++)
            cells_of_color[problem->colors[y * target->width + x]] += om_grid_get(target, x, y);
    it->limits[problem->limit_count++] = OM_UNLIMITED;
    int64_t totals[OM_MAX_SHAPES] = {0};
    int shared[OM_MAX_SHAPES];
    for (size_t i = 0; i < lots->count; i++)
        totals[lots->items[i].kind] +=
            problem->stains ? OM_MIN(lots->items[i].count, cells) : cells;
    for (int kind = 0; kind < pieces->kind_count; kind++)
        shared[kind] = add_limit(it, OM_MIN(pieces->kinds[kind].stock, totals[kind]),
                                 cells / om_piece_size(pieces, pieces->kinds[kind].piece));
    for (int index = 0; index < (int)lots->count; index++) {
        struct om_lot lot = lots->items[index];
        int piece = pieces->kinds[lot.kind].piece;
        int64_t of_use =
            (problem->colors ? cells_of_color[lot.color] : cells) / om_piece_size(pieces, piece);
        if (lot.count && pieces->kinds[lot.kind].stock && of_use)
            it->supplies[problem->supply_count++] = (struct om_supply){
                piece, lot.color, 0, {add_limit(it, lot.count, of_use), shared[lot.kind]}, index};
    }
    qsort(it->supplies, problem->supply_count, sizeof *it->supplies, compare_supplies);
}

/* Prices with too many digits are rounded down, so a bound stays one. */
static void scale_prices(struct om_cost_statement *it, const struct om_lots *lots)
{
    struct om_cost_problem *problem = &it->problem;
    int64_t divisor = 0, dearest = 0, lowest = INT64_MAX;
    for (int i = 0; i < problem->supply_count; i++) {
        int64_t price = lots->items[it->supplies[i].lot].price;
        divisor = om_gcd(divisor, price);
        dearest = OM_MAX(dearest, price);
        lowest = price ? OM_MIN(lowest, price) : lowest;
    }
    divisor = OM_MAX(divisor, 1);
    int spare_bits = PRICE_BITS - om_bit_length(dearest / divisor);
    it->price_of_grain = divisor << OM_MAX(-spare_bits, 0);
    problem->grain = 1 << OM_MAX(spare_bits, 0);
    for (int i = 0; i < problem->supply_count; i++)
        it->supplies[i].cost =
            (int32_t)(lots->items[it->supplies[i].lot].price / it->price_of_grain) * problem->grain;
    problem->coarse = 1 << PRICE_BITS;
    problem->fine = (int32_t)OM_MAX(
        OM_MIN(lowest, dearest) / it->price_of_grain * problem->grain / PRICE_TO_FINE, 16);
}

static void scale_stains(struct om_cost_problem *problem)
{
    int largest = 1;
    for (int piece = 0; piece < problem->pieces->piece_count; piece++)
        largest = OM_MAX(largest, om_piece_size(problem->pieces, piece));
    problem->stain_shift =
        OM_MIN(OM_COST_BITS - STAIN_BITS - om_bit_length(largest - 1), MOST_STAIN_SHIFT);
    problem->grain = 1 << problem->stain_shift;
    problem->coarse = problem->grain << (STAIN_BITS - 1);
    problem->fine = problem->grain * OM_STAIN_UNIT / 4;
}

bool om_suits_costs(const omino_grid *target, const omino_pieces *pieces)
{
    bool suits =
        (int64_t)target->width * target->height * pieces->shape_count <= OM_MAX_COSTED_PLACES;
    for (int i = 0; i < pieces->shape_count; i++)
        suits &= OM_MAX(pieces->shapes[i].width, pieces->shapes[i].height) <= OM_MAX_COSTED_SIDE;
    return suits;
}

bool om_state_costs(struct om_cost_statement *statement, const struct om_lots *lots)
{
    struct om_cost_statement *it = statement;
    it->problem.supplies = it->supplies = om_allocate(lots->count, sizeof *it->supplies);
    it->problem.limits = it->limits =
        om_allocate(1 + lots->count + it->problem.pieces->kind_count, sizeof *it->limits);
    if (!it->supplies || !it->limits)
        return false;
    list_supplies(it, lots);
    if (it->problem.colors)
        scale_prices(it, lots);
    else
        scale_stains(&it->problem);
    return true;
}

void om_cost_statement_release(struct om_cost_statement *statement)
{
    free(statement->supplies);
    free(statement->limits);
    *statement = (struct om_cost_statement){0};
}

omino_tiling *om_costed_tiling(const struct om_cost_problem *problem, const struct om_laid *cover,
                               const struct om_lots *lots, const omino_grid *target)
{
    const omino_pieces *pieces = problem->pieces;
    int cells = target->width * target->height;
    int64_t count = 0;
    for (int cell = 0; cell < cells; cell++)
        count += om_is_anchor(pieces, cover[cell]);
    omino_tiling *tiling = om_tiling_new(target, pieces, count);
    if (!tiling)
        return NULL;
    omino_summary *summary = &tiling->summary;
    summary->missing = summary->target_cells;
    for (int cell = 0, laid = 0; cell < cells; cell++) {
        struct om_laid it = cover[cell];
        if (!om_is_anchor(pieces, it))
            continue;
        const struct om_supply *supply = &problem->supplies[it.supply];
        tiling->placements[laid++] = (struct om_placement){
            cell % target->width - it.offset.x, cell / target->width, it.shape,
            lots->items[supply->lot].kind - pieces->pieces[supply->piece].first_kind};
        summary->price += lots->items[supply->lot].price;
        summary->missing -= pieces->shapes[it.shape].cell_count;
    }
    om_summary_derive(summary);
    return tiling;
}
