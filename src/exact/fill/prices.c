/* Give each item a price >= 0, such that no option's value exceeds the prices of its items, and
 * call the difference the option's loss. The rest of a cover is then worth the prices of all the
 * items left, less the losses of its options and the prices of the items that it leaves untaken.
 *
 * What the prices of the items left exceed the value needed by is the slack. A cover that reaches
 * that value can afford no loss, and leave no price, beyond the slack. This holds for any such
 * prices; the linear relaxation gives those with the least slack. */
#include "exact/fill/node.h"

#include "base/bits.h"
#include "base/memory.h"

/* Every target cell is priced at what it adds to the largest piece. */
void om_set_first_prices(struct om_branching *search)
{
    const struct om_packing *packing = search->packing;
    int32_t largest = 1;
    for (int i = 0; search->goal.piece_cost && i < packing->option_count; i++)
        largest = OM_MAX(largest, packing->options[i].gain + packing->options[i].overhang);
    int64_t price = (int64_t)search->goal.weight * OM_PRICE_UNIT -
                    (int64_t)search->goal.piece_cost * OM_PRICE_UNIT / largest;
    for (int item = 0; item < packing->item_count; item++)
        search->prices[item] = packing->items[item].is_target ? price : 0;
}

static int64_t loss_of(const struct om_branching *search, const int64_t *prices, uint32_t index)
{
    const struct om_packing_option *option = &search->packing->options[index];
    const uint16_t *items = om_option_items(search->packing, option);
    int64_t loss = -(int64_t)om_option_value(search, option) * OM_PRICE_UNIT;
    for (int k = 0; k < option->item_count; k++)
        loss += prices[items[k]];
    return loss;
}

void om_set_losses(struct om_branching *search, const struct om_fill_node *node)
{
    const int64_t *prices = om_prices_at(search, node->price_level);
    for (int i = 0; i < node->option_count; i++) {
        uint32_t index = search->live_options[i];
        search->options[index].loss = loss_of(search, prices, index);
    }
    search->steps += node->option_count;
}

/* Rounds the relaxation's prices, and raises them until no loss is negative. Whatever the
 * floating-point numbers were, the bounds that follow are then proofs. */
static void adopt_prices(struct om_branching *search, struct om_fill_node *node)
{
    const struct om_packing *packing = search->packing;
    int64_t *prices = om_prices_at(search, ++node->price_level);
    for (int i = 0; i < node->item_count; i++) {
        double price = search->relaxation.prices[i];
        price = price > 0 ? OM_MIN(price, OM_MAX_SHAPE_CELLS) : 0;
        prices[search->live_items[i]] = (int64_t)(price * search->goal.weight * OM_PRICE_UNIT) + 1;
    }
    for (int i = 0; i < node->option_count; i++) {
        uint32_t index = search->live_options[i];
        int64_t loss = loss_of(search, prices, index);
        if (loss < 0)
            prices[om_option_items(packing, &packing->options[index])[0]] -= loss;
        search->shares[index] = (float)search->relaxation.shares[i];
    }
    om_set_losses(search, node);
    om_drop_items(search, node);
}

static int compare_items(const void *left, const void *right)
{
    return *(const uint16_t *)left - *(const uint16_t *)right;
}

bool om_reprice(struct om_branching *search, struct om_fill_node *node)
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
    if (!OM_RESERVE(search->prices, search->price_capacity,
                    (size_t)(node->price_level + 2) * search->packing->item_count) ||
        !om_relax(&search->relaxation, &problem, search->run)) {
        search->out_of_memory = true;
        return false;
    }
    search->steps += search->relaxation.steps;
    adopt_prices(search, node);
    return true;
}
