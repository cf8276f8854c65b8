/* The bound of the branch and bound, by weak duality and reduced costs.
 *
 * Give each item a dual value >= 0, such that no option is worth more than the duals of its items.
 * The difference is the option's reduced cost, here called its loss. The rest of a cover is then
 * worth the duals of all the items left, less the losses of its options and the duals of the items
 * that it leaves untaken.
 *
 * The slack is how far the duals of the items left exceed the value needed. A cover that reaches
 * that value can have no option whose loss exceeds the slack, and leave no item whose dual does.
 * This holds for any such duals; the linear relaxation gives those with the least slack. */
#include "exact/fill/node.h"

#include "base/bits.h"
#include "base/memory.h"

/* Every target cell gets what it adds to the largest piece. */
void om_set_first_duals(struct om_branching *search)
{
    const struct om_packing *packing = search->packing;
    int32_t largest = 1;
    for (int i = 0; search->goal.piece_cost && i < packing->option_count; i++)
        largest = OM_MAX(largest, packing->options[i].gain + packing->options[i].overhang);
    int64_t dual = (int64_t)search->goal.weight * OM_VALUE_UNIT -
                   (int64_t)search->goal.piece_cost * OM_VALUE_UNIT / largest;
    for (int item = 0; item < packing->item_count; item++)
        search->duals[item] = packing->items[item].is_target ? dual : 0;
}

static int64_t loss_of(const struct om_branching *search, const int64_t *duals, uint32_t index)
{
    const struct om_packing_option *option = &search->packing->options[index];
    const uint16_t *items = om_option_items(search->packing, option);
    int64_t loss = -(int64_t)om_option_value(search, option) * OM_VALUE_UNIT;
    for (int k = 0; k < option->item_count; k++)
        loss += duals[items[k]];
    return loss;
}

void om_set_losses(struct om_branching *search, const struct om_fill_node *node)
{
    const int64_t *duals = om_duals_at(search, node->dual_level);
    for (int i = 0; i < node->option_count; i++) {
        uint32_t index = search->live_options[i];
        search->options[index].loss = loss_of(search, duals, index);
    }
    search->steps += node->option_count;
}

/* Rounds the relaxation's duals, and raises them until no loss is negative. Whatever the
 * floating-point numbers were, the bounds that follow are then proofs. */
static void adopt_duals(struct om_branching *search, struct om_fill_node *node)
{
    const struct om_packing *packing = search->packing;
    int64_t *duals = om_duals_at(search, ++node->dual_level);
    for (int i = 0; i < node->item_count; i++) {
        double dual = search->relaxation.duals[i];
        dual = dual > 0 ? OM_MIN(dual, OM_MAX_SHAPE_CELLS) : 0;
        duals[search->live_items[i]] = (int64_t)(dual * search->goal.weight * OM_VALUE_UNIT) + 1;
    }
    for (int i = 0; i < node->option_count; i++) {
        uint32_t index = search->live_options[i];
        int64_t loss = loss_of(search, duals, index);
        if (loss < 0)
            duals[om_option_items(packing, &packing->options[index])[0]] -= loss;
        search->shares[index] = (float)search->relaxation.shares[i];
    }
    om_set_losses(search, node);
    om_drop_items(search, node);
}

static int compare_items(const void *left, const void *right)
{
    return *(const uint16_t *)left - *(const uint16_t *)right;
}

bool om_renew_duals(struct om_branching *search, struct om_fill_node *node)
{
    double weight = search->goal.weight;
    qsort(search->live_items, node->item_count, sizeof *search->live_items, compare_items);
    struct om_subproblem problem = {.packing = search->packing,
                                    .options = search->live_options,
                                    .items = search->live_items,
                                    .room = search->room,
                                    .option_count = node->option_count,
                                    .item_count = node->item_count,
                                    .piece_cost = search->goal.piece_cost / weight,
                                    .needed = (search->needed - node->value) / weight,
                                    .tolerance = 0.01 / weight};
    if (!OM_RESERVE(search->duals, search->dual_capacity,
                    (size_t)(node->dual_level + 2) * search->packing->item_count) ||
        !om_relax(&search->relaxation, &problem, search->run)) {
        search->out_of_memory = true;
        return false;
    }
    search->steps += search->relaxation.steps;
    adopt_duals(search, node);
    return true;
}
