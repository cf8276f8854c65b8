/* States a cost problem, from lots of pieces with their counts and prices. */
#ifndef OM_COSTS_STATEMENT_H
#define OM_COSTS_STATEMENT_H

#include "costs/costs.h"

/* Start from the problem's target and pieces, and its colours or its stains. With colours the costs
 * are the prices, and with stains the prices do not count. */
struct om_cost_statement {
    struct om_cost_problem problem;
    int64_t price_of_grain;
    struct om_supply *supplies;
    int64_t *limits;
};

/* Are the target and the pieces within the limits of costs.h? */
bool om_suits_costs(const omino_grid *target, const omino_pieces *pieces);

/* The lots of a kind share its stock. Limits that no cover can reach are dropped. Release the
 * statement after a failure too. False when memory runs out. */
bool om_state_costs(struct om_cost_statement *statement, const struct om_lots *lots);
void om_cost_statement_release(struct om_cost_statement *statement);

/* At most the price of a cover with that cost. */
static inline int64_t om_price_of_cost(const struct om_cost_statement *statement, int64_t cost)
{
    return cost / statement->problem.grain * statement->price_of_grain;
}

/* Its placements, with their kinds. `target` is the tiling's. NULL when memory runs out. */
omino_tiling *om_costed_tiling(const struct om_cost_problem *problem, const struct om_laid *cover,
                               const struct om_lots *lots, const omino_grid *target);

#endif
