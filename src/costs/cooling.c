#include "costs/cooling.h"

#include "base/bits.h"
#include "costs/bound.h"
#include "costs/menu.h"
#include "costs/smoothing.h"

#include <string.h>

enum { FIRST_SWEEPS = 6, MOST_SWEEPS_PER_VISIT = 24, LAST_LEVEL = 12 };

/* Rents move only between visits, so with limits those are many and short. */
enum { SWEEPS_BETWEEN_RENTS = 2, VISITS_PER_MENU = 4 };

/* The moderate heat is the problem's `fine`. The first cooling starts from a share of its `coarse`,
 * and later ones from a multiple of `fine`. */
enum { COARSE_TO_HOT = 6, REHEATING = 24, FINE_TO_COLD = 30 };

static const double cooling_factor = 0.57;

void om_cooling_build(struct om_cooling *cooling, struct om_cost_board *board)
{
    OM_POOL_NEW(&board->pool, cooling->warm_duals, board->cells);
    OM_POOL_NEW(&board->pool, cooling->warm_rents, board->problem->limit_count);
}

static bool stay_at(struct om_cooling *it, struct om_cost_board *board, double heat)
{
    int sweeps = FIRST_SWEEPS << it->level;
    bool has_limits = om_has_limits(board);
    int per_visit = has_limits ? SWEEPS_BETWEEN_RENTS : OM_MIN(sweeps, MOST_SWEEPS_PER_VISIT);
    for (int visit = 0; visit < sweeps / per_visit && om_board_goes_on(board); visit++) {
        if (has_limits && visit % VISITS_PER_MENU == 0)
            om_write_menu(board, false);
        if (!om_smooth(board, (struct om_smoothing){heat, per_visit, it->turns++}))
            return false;
    }
    return true;
}

static bool cool(struct om_cooling *it, struct om_cost_board *board, double heat, double last_heat)
{
    while (heat > last_heat) {
        if (!stay_at(it, board, heat))
            return false;
        heat *= cooling_factor;
    }
    return stay_at(it, board, last_heat);
}

bool om_cool_down(struct om_cooling *cooling, struct om_cost_board *board, int64_t bare,
                  int64_t *bound)
{
    const struct om_cost_problem *problem = board->problem;
    size_t dual_bytes = board->cells * sizeof *board->duals,
           rent_bytes = problem->limit_count * sizeof *board->rents;
    double warm = problem->fine, hot = (double)problem->coarse / COARSE_TO_HOT;
    if (cooling->turns)
        memcpy(board->rents, cooling->warm_rents, rent_bytes);
    if (!cool(cooling, board, cooling->turns ? OM_MIN(hot, warm * REHEATING) : hot, warm))
        return false;
    memcpy(cooling->warm_duals, board->duals, dual_bytes);
    memcpy(cooling->warm_rents, board->rents, rent_bytes);
    if (!cool(cooling, board, warm * cooling_factor, warm / FINE_TO_COLD))
        return false;
    if (om_board_goes_on(board)) {
        if (om_has_limits(board))
            om_write_menu(board, false);
        if (!om_bound_costs(board, bare, bound))
            return false;
    }
    memcpy(board->duals, cooling->warm_duals, dual_bytes);
    memcpy(board->rents, cooling->warm_rents, rent_bytes);
    cooling->level = OM_MIN(cooling->level + 1, LAST_LEVEL);
    return true;
}
