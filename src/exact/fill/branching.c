/* Depth-first branch and bound on a set packing.
 *
 * Each node picks an item and tries every option that takes it, and then leaving it untaken. These
 * cases are exhaustive, and narrowing.c drops only what cannot reach the value needed, so a search
 * that runs to its end is a proof.
 *
 * Good duals come from the linear relaxation, which costs as much as hundreds of nodes. So a node
 * is first searched with the duals that it inherits, and relaxed only if that takes as long. */
#include "exact/fill/branching.h"

#include "base/bits.h"
#include "base/memory.h"
#include "exact/fill/node.h"

#include <string.h>

enum { STEPS_PER_POLL = 1 << 17 };

struct om_branch {
    uint32_t option;
    float merit;
};

enum outcome { EXHAUSTED, STOPPED };

static void mask_add(struct om_item_mask *mask, unsigned item)
{
    mask->words[item % OM_MASK_BITS / 64] |= UINT64_C(1) << item % 64;
}

static bool can_leave(const struct om_branching *search, const struct om_fill_node *node, int item)
{
    return om_duals_at(search, node->dual_level)[item] <= node->slack &&
           search->packing->items[item].is_target <= node->spare;
}

/* The item with the fewest cases, among the target cells and whatever else must be taken once. */
static int choose_item(const struct om_branching *search, const struct om_fill_node *node)
{
    uint64_t best = UINT64_MAX;
    for (int i = 0; i < node->item_count; i++) {
        int item = search->live_items[i];
        bool is_optional = can_leave(search, node, item);
        uint64_t rank = (uint64_t)(search->takers[item] + is_optional) << 16 | item;
        if (search->packing->items[item].is_target || (!is_optional && search->room[item] == 1))
            best = OM_MIN(best, rank);
    }
    return (uint16_t)best;
}

/* Without a relaxation, the best option loses little and takes what few others can. */
static float guess_merit(const struct om_branching *search, uint32_t index)
{
    const struct om_packing_option *option = &search->packing->options[index];
    const uint16_t *items = om_option_items(search->packing, option);
    float rarity = 0;
    for (int k = 0; k < option->item_count; k++)
        if (items[k] >= search->packing->cell_count || search->packing->items[items[k]].is_target)
            rarity += (float)search->room[items[k]] / (float)search->takers[items[k]];
    return rarity / (1 + 4 * (float)search->options[index].loss / OM_VALUE_UNIT);
}

static bool takes(const struct om_branching *search, uint32_t index, unsigned item)
{
    if (!(search->options[index].mask.words[item % OM_MASK_BITS / 64] >> item % 64 & 1))
        return false;
    const struct om_packing_option *option = &search->packing->options[index];
    const uint16_t *items = om_option_items(search->packing, option);
    for (int k = 0; k < option->item_count; k++)
        if (items[k] == item)
            return true;
    return false;
}

/* Lists the options that take `item`, the most promising first, and returns how many. */
static int list_branches(struct om_branching *search, const struct om_fill_node *node, int item,
                         bool is_relaxed)
{
    int count = 0;
    for (int i = 0; count < search->takers[item]; i++) {
        uint32_t index = search->live_options[i];
        if (!takes(search, index, item))
            continue;
        float merit = is_relaxed ? search->shares[index] : guess_merit(search, index);
        if (search->is_shuffled)
            merit *= (float)(256 + om_random_below(&search->random, 256));
        int at = count++;
        for (; at > 0 && node->branches[at - 1].merit < merit; at--)
            node->branches[at] = node->branches[at - 1];
        node->branches[at] = (struct om_branch){index, merit};
    }
    return count;
}

static enum outcome visit(struct om_branching *search, struct om_fill_node *node, uint64_t deadline,
                          bool may_relax);

static enum outcome take_option(struct om_branching *search, struct om_fill_node child,
                                uint32_t index, uint64_t deadline, bool may_relax)
{
    const struct om_packing_option *option = &search->packing->options[index];
    const uint16_t *items = om_option_items(search->packing, option);
    child.value += om_option_value(search, option);
    child.gain += option->gain;
    child.slack -= search->options[index].loss;
    child.spare -= option->overhang;
    for (int k = 0; k < option->item_count; k++)
        if (--search->room[items[k]] == 0)
            mask_add(&child.full, items[k]);
    search->path[search->depth++] = index;
    enum outcome outcome = visit(search, &child, deadline, may_relax);
    search->depth--;
    for (int k = 0; k < option->item_count; k++)
        search->room[items[k]]++;
    return outcome;
}

static enum outcome leave_item(struct om_branching *search, struct om_fill_node child, int item,
                               uint64_t deadline, bool may_relax)
{
    child.slack -= om_duals_at(search, child.dual_level)[item];
    child.spare--;
    mask_add(&child.full, item);
    search->room[item] = 0;
    enum outcome outcome = visit(search, &child, deadline, may_relax);
    search->room[item] = 1;
    return outcome;
}

static enum outcome branch(struct om_branching *search, const struct om_fill_node *node,
                           uint64_t deadline, bool is_relaxed)
{
    int item = choose_item(search, node), count = list_branches(search, node, item, is_relaxed);
    struct om_fill_node child = *node;
    child.full = (struct om_item_mask){0};
    child.branches += count;
    for (int i = 0; i < count; i++) {
        if (take_option(search, child, node->branches[i].option, deadline, is_relaxed) == STOPPED)
            return STOPPED;
        if (is_relaxed)
            om_set_losses(search, node);
    }
    if (can_leave(search, node, item) &&
        leave_item(search, child, item, deadline, is_relaxed) == STOPPED)
        return STOPPED;
    om_memo_store(&search->memo, node->state, search->needed - node->value - 1);
    return EXHAUSTED;
}

static bool must_stop(struct om_branching *search, uint64_t deadline)
{
    if (search->steps >= search->next_poll) {
        search->next_poll = search->steps + STEPS_PER_POLL;
        om_run_poll(search->run);
    }
    return search->steps >= deadline || search->goal.best >= search->goal.ceiling ||
           om_run_aborted(search->run);
}

/* A bound at the root holds for the covers that reach the need, and all others are below that. */
static void lower_ceiling(struct om_branching *search, int64_t bound)
{
    struct om_goal *goal = &search->goal;
    bound = OM_MAX(bound, search->needed - 1);
    if (bound < goal->ceiling)
        goal->ceiling = (int32_t)(bound < 0 ? bound : bound - bound % goal->grain);
}

/* Tries the cheap bounds and a short search first, and pays for a relaxation if those fail. */
static enum outcome relax_and_branch(struct om_branching *search, struct om_fill_node *node,
                                     uint64_t deadline)
{
    bool is_root = node->dual_level == 0;
    int32_t gain = om_gain_of_groups(search, node);
    if (is_root)
        lower_ceiling(search, (int64_t)gain * search->goal.weight);
    if (gain < om_gain_needed(search, node))
        return EXHAUSTED;
    uint64_t patience = om_relaxation_steps(search->packing, node->option_count, node->item_count);
    if (branch(search, node, OM_MIN(deadline, search->steps + patience), false) == EXHAUSTED)
        return EXHAUSTED;
    if (must_stop(search, deadline))
        return STOPPED;
    if (!om_narrow(search, node))
        return EXHAUSTED;

    struct om_fingerprint state = node->state;
    if (!om_renew_duals(search, node))
        return STOPPED;
    if (is_root)
        lower_ceiling(search, search->needed + node->slack / OM_VALUE_UNIT);
    if (node->slack >= 0 && om_narrow(search, node) &&
        branch(search, node, deadline, true) == STOPPED)
        return STOPPED;
    om_memo_store(&search->memo, state, search->needed - node->value - 1);
    return EXHAUSTED;
}

static enum outcome visit(struct om_branching *search, struct om_fill_node *node, uint64_t deadline,
                          bool may_relax)
{
    if (node->value > search->goal.best) {
        search->goal.best = node->value;
        search->needed = OM_MAX(search->needed, node->value + search->goal.grain);
        search->cover_size = search->depth;
        memcpy(search->cover, search->path, search->depth * sizeof *search->path);
    }
    if (must_stop(search, deadline))
        return STOPPED;
    if (!om_narrow(search, node))
        return EXHAUSTED;
    return may_relax ? relax_and_branch(search, node, deadline)
                     : branch(search, node, deadline, false);
}

bool om_branching_run(struct om_branching *search, int32_t needed, uint64_t deadline, int attempt)
{
    struct om_fill_node root = {.option_count = search->packing->option_count,
                                .item_count = search->packing->item_count,
                                .slack = INT64_MAX,
                                .spare = INT32_MAX,
                                .branches = search->branches};
    search->needed = needed;
    search->random = om_random_from(attempt);
    search->is_shuffled = attempt > 0;
    om_set_first_duals(search);
    om_set_losses(search, &root);
    if (visit(search, &root, deadline, true) == STOPPED)
        return false;
    lower_ceiling(search, search->needed - 1);
    return true;
}

/* Hands out the next part of the block, or only measures it while there is no block. */
static void *carve(char *block, size_t *used, size_t bytes)
{
    size_t start = *used;
    *used += (bytes + 15) / 16 * 16;
    return block ? block + start : NULL;
}

#define CARVE(field, count) (search->field = carve(block, &used, (count) * sizeof *search->field))

static size_t lay_out(struct om_branching *search, char *block)
{
    size_t options = search->packing->option_count, items = search->packing->item_count, used = 0;
    CARVE(options, options);
    CARVE(branches, options); /* an option that is listed dies, so a path lists each only once */
    CARVE(live_options, options);
    CARVE(shares, options);
    CARVE(fingerprints, items);
    CARVE(live_items, items);
    CARVE(groups, 3 * items);
    CARVE(room, items);
    CARVE(takers, items);
    CARVE(path, items);
    CARVE(cover, items + 1);
    return used;
}

bool om_branching_start(struct om_branching *search)
{
    const struct om_packing *packing = search->packing;
    if (!OM_RESERVE(search->block, search->block_capacity, lay_out(search, NULL)) ||
        !OM_RESERVE(search->duals, search->dual_capacity, packing->item_count + 1))
        return false;
    lay_out(search, search->block);
    for (int item = 0; item < packing->item_count; item++) {
        search->live_items[item] = item;
        search->room[item] = packing->items[item].room;
        search->fingerprints[item] = om_fingerprint_of(item);
    }
    for (int i = 0; i < packing->option_count; i++) {
        const uint16_t *items = om_option_items(packing, &packing->options[i]);
        search->live_options[i] = i;
        search->options[i] = (struct om_option_state){0};
        for (int k = 0; k < packing->options[i].item_count; k++)
            mask_add(&search->options[i].mask, items[k]);
    }
    search->cover_size = -1;
    search->out_of_memory = false;
    search->next_poll = search->steps + STEPS_PER_POLL;
    return true;
}

void om_branching_release(struct om_branching *search)
{
    om_relaxation_release(&search->relaxation);
    free(search->memo.entries);
    free(search->duals);
    free(search->block);
}
