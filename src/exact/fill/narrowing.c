/* Takes out of a node what cannot be part of a cover of the value needed. An option goes if one of
 * its items has no room left, and otherwise by one of three arguments, all in integers:
 *
 * - Duals. No cover can afford a loss beyond the node's slack, as duals.c explains.
 * - Cells. The rest of a cover gains at most the target cells that can still be reached, less what
 *   sticks out, and only as far as some pieces have that area.
 * - The memo holds, for sets of items that were searched in vain, the most that they can be worth.
 *
 * An item goes when no option takes it any more. That lowers the bounds, so the two take turns. */
#include "exact/fill/node.h"

#include "base/bits.h"

enum { STEPS_PER_NODE = 24 };

static bool has_room(const struct om_branching *search, uint32_t index)
{
    const struct om_packing_option *option = &search->packing->options[index];
    const uint16_t *items = om_option_items(search->packing, option);
    for (int k = 0; k < option->item_count; k++)
        if (search->room[items[k]] == 0)
            return false;
    return true;
}

static void drop_options(struct om_branching *search, struct om_fill_node *node)
{
    const struct om_packing_option *options = search->packing->options;
    const struct om_item_mask full = node->full;
    bool masks_are_exact = search->packing->item_count <= OM_MASK_BITS;
    uint32_t *live = search->live_options;
    int kept = 0, count = node->option_count, spare = node->spare;
    int64_t slack = node->slack;
    for (int i = 0; i < count; i++) {
        uint32_t index = live[i];
        const struct om_option_state *state = &search->options[index];
        uint64_t clash = 0;
        for (int word = 0; word < OM_MASK_WORDS; word++)
            clash |= state->mask.words[word] & full.words[word];
        if (!masks_are_exact && clash)
            clash = !has_room(search, index);
        live[i] = live[kept];
        live[kept] = index;
        kept += (clash == 0) & (state->loss <= slack) & (options[index].overhang <= spare);
    }
    search->steps += STEPS_PER_NODE + count / 2 + kept + node->item_count / 2;
    node->option_count = kept;
}

/* Counts the takers of each item, and finds the most that any option loses and sticks out. */
static void count_takers(struct om_branching *search, const struct om_fill_node *node,
                         int64_t *loss, int *overhang)
{
    int32_t *restrict takers = search->takers;
    for (int i = 0; i < node->item_count; i++)
        takers[search->live_items[i]] = 0;
    int64_t most_loss = 0;
    int most_overhang = 0;
    for (int i = 0; i < node->option_count; i++) {
        uint32_t index = search->live_options[i];
        const struct om_packing_option *option = &search->packing->options[index];
        const uint16_t *items = om_option_items(search->packing, option);
        for (int k = 0; k < option->item_count; k++)
            takers[items[k]]++;
        most_loss = OM_MAX(most_loss, search->options[index].loss);
        most_overhang = OM_MAX(most_overhang, option->overhang);
    }
    *loss = most_loss;
    *overhang = most_overhang;
}

/* How often the live options can still take an item. */
static int32_t usable_room(const struct om_branching *search, int item)
{
    return OM_MIN(search->room[item], search->takers[item]);
}

int om_drop_items(struct om_branching *search, struct om_fill_node *node)
{
    const int64_t *duals = om_duals_at(search, node->dual_level);
    uint16_t *live = search->live_items;
    struct om_fingerprint state = {0};
    int64_t worth = 0;
    int kept = 0, targets = 0;
    for (int i = 0; i < node->item_count; i++) {
        uint16_t item = live[i];
        int32_t room = usable_room(search, item);
        live[i] = live[kept];
        live[kept] = item;
        kept += room > 0;
        worth += room * duals[item];
        targets += room & search->packing->items[item].is_target;
        om_fingerprint_add(&state, search->fingerprints[item], room);
    }
    node->item_count = kept;
    node->state = state;
    node->slack = worth - (int64_t)(search->needed - node->value) * OM_VALUE_UNIT;
    node->spare = targets - om_gain_needed(search, node);
    return targets;
}

bool om_narrow(struct om_branching *search, struct om_fill_node *node)
{
    for (;;) {
        int64_t loss;
        int overhang;
        drop_options(search, node);
        count_takers(search, node, &loss, &overhang);
        int targets = om_drop_items(search, node);
        if (node->slack < 0 ||
            search->most_gain[overhang > 0][targets] < om_gain_needed(search, node))
            return false;
        if (loss <= node->slack && overhang <= node->spare)
            return om_memo_find(&search->memo, node->state, INT32_MAX) >=
                   search->needed - node->value;
    }
}

static int group_of(uint16_t *groups, int item)
{
    while (groups[item] != item)
        item = groups[item] = groups[groups[item]];
    return item;
}

int32_t om_gain_of_groups(struct om_branching *search, const struct om_fill_node *node)
{
    const struct om_packing *packing = search->packing;
    uint16_t *groups = search->groups, *sizes = groups + packing->item_count;
    uint16_t *sticks_out = sizes + packing->item_count;
    for (int i = 0; i < node->item_count; i++) {
        int item = search->live_items[i];
        groups[item] = item;
        sizes[item] = packing->items[item].is_target;
        sticks_out[item] = false;
    }
    for (int i = 0; i < node->option_count; i++) {
        const struct om_packing_option *option = &packing->options[search->live_options[i]];
        const uint16_t *items = om_option_items(packing, option);
        for (int k = 0, joined = -1; k < option->item_count; k++) {
            if (!packing->items[items[k]].is_target)
                continue;
            int group = group_of(groups, items[k]);
            if (joined < 0) {
                joined = group;
                sticks_out[joined] |= option->overhang > 0;
            } else if (group != joined) {
                groups[group] = joined;
                sizes[joined] += sizes[group];
                sticks_out[joined] |= sticks_out[group];
            }
        }
    }
    int32_t gain = 0;
    for (int i = 0; i < node->item_count; i++) {
        int item = search->live_items[i];
        if (groups[item] == item)
            gain += search->most_gain[sticks_out[item]][sizes[item]];
    }
    search->steps += 2 * node->option_count;
    return gain;
}
