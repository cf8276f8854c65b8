/* Hard limits would freeze a cover: no window could take a piece until another had given it up for
 * nothing. A soft pass may go beyond a limit at a surcharge, which grows for as long as that limit
 * is passed, like the weights of Morris's breakout method. What remains in the end is lifted. */
#include "costs/soft_passes.h"

#include "base/bits.h"
#include "base/powers.h"
#include "costs/first_cover.h"

#include <math.h>

/* Surcharges run from a multiple of `fine` to one of the largest dual. */
enum { FIRST_SURCHARGE = 8, LAST_SURCHARGE = 4, BEAM = 12, LEAST_PASSES = 3, SHARED_TO_OWN = 16 };

#define FORBIDDING (INT64_C(1) << 34)

static int64_t raised(int64_t price, double factor)
{
    return (int64_t)fmin((double)price * factor, (double)FORBIDDING);
}

/* While cells are still to be covered, a colour that has all of its own stays within its limits. */
static void hold_sound_colors(struct om_cost_board *board)
{
    const struct om_cost_problem *problem = board->problem;
    const struct om_supply *end = problem->supplies + problem->supply_count;
    bool is_unsound[OM_MAX_COLORS] = {false};
    for (int cell = 0; cell < board->cells; cell++)
        is_unsound[problem->colors[cell]] |=
            board->area_of[cell] && board->cover[cell].supply == OM_NO_SUPPLY;
    for (const struct om_supply *it = problem->supplies; it < end; it++)
        is_unsound[it->color] |= board->spare[it->limits[0]] < 0;
    for (const struct om_supply *it = problem->supplies; it < end; it++)
        if (!is_unsound[it->color])
            board->surcharges[it->limits[0]] = FORBIDDING;
}

/* False if no limit is passed. */
static bool raise_surcharges(struct om_cost_board *board, double factor)
{
    bool has_excess = false;
    for (int limit = 1; limit < board->problem->limit_count; limit++)
        if (board->spare[limit] < 0) {
            board->surcharges[limit] = raised(board->surcharges[limit], factor);
            has_excess = true;
        }
    return has_excess;
}

/* A piece beyond its colour's limit can take another colour, but one beyond a shared limit leaves
 * a hole. False if there is none. */
static bool stress_shared_limits(struct om_cost_board *board, int64_t surcharge)
{
    const struct om_cost_problem *problem = board->problem;
    bool has_excess = false;
    for (const struct om_supply *it = problem->supplies;
         it < problem->supplies + problem->supply_count; it++) {
        board->surcharges[it->limits[0]] =
            OM_MIN(board->surcharges[it->limits[0]], surcharge / SHARED_TO_OWN);
        board->surcharges[it->limits[1]] = OM_MAX(board->surcharges[it->limits[1]], surcharge);
        has_excess |= board->spare[it->limits[1]] < 0;
    }
    return has_excess;
}

/* Are all the copies together too few for the cells? */
static bool is_stock_short(const struct om_cost_problem *problem)
{
    int64_t cells = om_grid_count(problem->target);
    for (int i = 0, counted = OM_NO_LIMIT; i < problem->supply_count; i++) {
        int shared = problem->supplies[i].limits[1];
        if (shared == OM_NO_LIMIT)
            return false;
        if (shared > counted) /* they are in the order of the pieces */
            cells -= problem->limits[shared] *
                     om_piece_size(problem->pieces, problem->supplies[i].piece);
        counted = OM_MAX(counted, shared);
    }
    return cells > 0;
}

bool om_take_soft_passes(struct om_strips *strips, struct om_cost_board *board,
                         struct om_soft_goal goal)
{
    int64_t first = (int64_t)FIRST_SURCHARGE * board->problem->fine,
            last = (int64_t)LAST_SURCHARGE * board->most_dual;
    double factor = om_exp2(om_log2((double)last / (double)first) / goal.passes);
    for (int limit = 1; limit < board->problem->limit_count; limit++)
        board->surcharges[limit] = first;
    if (!is_stock_short(board->problem)) /* for holes that have scattered hardly close again */
        board->bare_price = FORBIDDING;
    for (int pass = 0; pass < 2 * goal.passes && om_board_goes_on(board); pass++) {
        if (board->problem->colors && goal.bare > goal.fewest_bare)
            hold_sound_colors(board);
        if (pass >= goal.passes && (board->problem->colors || !stress_shared_limits(board, last)))
            break;
        if (!om_lay_strips(strips, board, BEAM, true))
            return false;
        int64_t bare = om_take_stock(board).bare;
        if (bare > goal.fewest_bare)
            board->bare_price = raised(board->bare_price, factor);
        if (!raise_surcharges(board, factor) && bare <= goal.bare && pass + 1 >= LEAST_PASSES)
            break;
    }
    board->bare_price = board->bare_cost;
    om_lift_excess(board);
    om_lay_greedily(board);
    return true;
}
