/* Each node picks an item and tries every option that takes it, and then leaving it untaken. These
 * cases are exhaustive, so the search is exact as long as it only drops what cannot reach the value
 * needed. It drops by three arguments, all in integers:
 *
 * - Prices. Items have prices >= 0 such that no option's value exceeds its items' prices; the
 *   difference is its loss. The rest of a cover is then worth the prices of the items left, less
 *   the losses of its options and the prices of the items that it leaves. What that total exceeds
 *   the need by is the slack, and no loss or price beyond the slack can be afforded.
 * - Cells. The same with every target cell priced 1, sharpened by the areas that pieces can have.
 * - The memo holds, for sets of items that were searched in vain, the most that they can be worth.
 *
 * Good prices come from the linear relaxation, which costs as much as hundreds of nodes. So a node
 * is first searched with the prices that it inherits, and relaxed only if that takes as long. */
#include "exact/fill/branching.h"

#include "base/bits.h"
#include "base/memory.h"

#include <string.h>

enum {
    PRICE_UNIT = 1 << 20, /* a value of 1 */
    MASK_WORDS = 3,
    MASK_BITS = 64 * MASK_WORDS,
    STEPS_PER_NODE = 24,
    STEPS_PER_POLL = 1 << 17,
};

/* Item i is bit i % MASK_BITS, so a clear bit is proof and a set one may need checking. */
struct item_mask {
    uint64_t words[MASK_WORDS];
};

struct om_option_state {
    struct item_mask mask;
    int64_t loss;
};

struct om_branch {
    uint32_t option;
    float merit;
};

/* The live options and items of a node are the first of live_options and live_items. A node only
 * permutes those, so its parent finds its own again. */
struct node {
    int option_count, item_count;
    int32_t value, gain; /* of the options on the path */
    int64_t slack;
    int32_t spare;         /* the errors that can still be afforded */
    struct item_mask full; /* the items whose room ran out on the way from the parent */
    struct om_fingerprint state;
    int price_level;
    struct om_branch *branches; /* free space for this node and those below */
};

enum outcome { EXHAUSTED, STOPPED };

static int32_t value_of(const struct om_branching *search, const struct om_option *option)
{
    return option->gain * search->goal.weight - search->goal.piece_cost;
}

static int64_t *prices_at(const struct om_branching *search, int level)
{
    return search->prices + (size_t)level * search->packing->item_count;
}

static void mask_add(struct item_mask *mask, unsigned item)
{
    mask->words[item % MASK_BITS / 64] |= UINT64_C(1) << item % 64;
}

static bool has_room(const struct om_branching *search, uint32_t index)
{
    const struct om_option *option = &search->packing->options[index];
    const uint16_t *items = om_option_items(search->packing, option);
    for (int k = 0; k < option->item_count; k++)
        if (search->room[items[k]] == 0)
            return false;
    return true;
}

static void drop_options(struct om_branching *search, struct node *node)
{
    const struct om_option *options = search->packing->options;
    const struct item_mask full = node->full;
    bool masks_are_exact = search->packing->item_count <= MASK_BITS;
    uint32_t *live = search->live_options;
    int kept = 0, count = node->option_count, spare = node->spare;
    int64_t slack = node->slack;
    for (int i = 0; i < count; i++) {
        uint32_t index = live[i];
        const struct om_option_state *state = &search->options[index];
        uint64_t clash = 0;
        for (int word = 0; word < MASK_WORDS; word++)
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
static void count_takers(struct om_branching *search, const struct node *node, int64_t *loss,
                         int *overhang)
{
    int32_t *restrict takers = search->takers;
    for (int i = 0; i < node->item_count; i++)
        takers[search->live_items[i]] = 0;
    int64_t most_loss = 0;
    int most_overhang = 0;
    for (int i = 0; i < node->option_count; i++) {
        uint32_t index = search->live_options[i];
        const struct om_option *option = &search->packing->options[index];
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

static int32_t gain_needed(const struct om_branching *search, const struct node *node)
{
    return (search->needed + search->goal.weight - 1) / search->goal.weight - node->gain;
}

/* Drops the items that nothing takes, sets the slack and the state, and counts the target cells. */
static int drop_items(struct om_branching *search, struct node *node)
{
    const int64_t *prices = prices_at(search, node->price_level);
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
        worth += room * prices[item];
        targets += room & search->packing->items[item].is_target;
        om_fingerprint_add(&state, search->fingerprints[item], room);
    }
    node->item_count = kept;
    node->state = state;
    node->slack = worth - (int64_t)(search->needed - node->value) * PRICE_UNIT;
    node->spare = targets - gain_needed(search, node);
    return targets;
}

/* Drops all that cannot be afforded. False if the node cannot reach the value needed. */
static bool narrow(struct om_branching *search, struct node *node)
{
    for (;;) {
        int64_t loss;
        int overhang;
        drop_options(search, node);
        count_takers(search, node, &loss, &overhang);
        int targets = drop_items(search, node);
        if (node->slack < 0 || search->most_gain[overhang > 0][targets] < gain_needed(search, node))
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

/* The most that can be gained, given that no option joins target cells of different groups. */
static int32_t gain_of_groups(struct om_branching *search, const struct node *node)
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
        const struct om_option *option = &packing->options[search->live_options[i]];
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

static int64_t loss_of(const struct om_branching *search, const int64_t *prices, uint32_t index)
{
    const struct om_option *option = &search->packing->options[index];
    const uint16_t *items = om_option_items(search->packing, option);
    int64_t loss = -(int64_t)value_of(search, option) * PRICE_UNIT;
    for (int k = 0; k < option->item_count; k++)
        loss += prices[items[k]];
    return loss;
}

static void set_losses(struct om_branching *search, const struct node *node)
{
    const int64_t *prices = prices_at(search, node->price_level);
    for (int i = 0; i < node->option_count; i++) {
        uint32_t index = search->live_options[i];
        search->options[index].loss = loss_of(search, prices, index);
    }
    search->steps += node->option_count;
}

/* Rounds the relaxation's prices, and raises them until no loss is negative. Whatever the
 * floating-point numbers were, the bounds that follow are then proofs. */
static void adopt_prices(struct om_branching *search, struct node *node)
{
    const struct om_packing *packing = search->packing;
    int64_t *prices = prices_at(search, ++node->price_level);
    for (int i = 0; i < node->item_count; i++) {
        double price = search->relaxation.prices[i];
        price = price > 0 ? OM_MIN(price, OM_MAX_SHAPE_CELLS) : 0;
        prices[search->live_items[i]] = (int64_t)(price * search->goal.weight * PRICE_UNIT) + 1;
    }
    for (int i = 0; i < node->option_count; i++) {
        uint32_t index = search->live_options[i];
        int64_t loss = loss_of(search, prices, index);
        if (loss < 0)
            prices[om_option_items(packing, &packing->options[index])[0]] -= loss;
        search->shares[index] = (float)search->relaxation.shares[i];
    }
    set_losses(search, node);
    drop_items(search, node);
}

static int compare_items(const void *left, const void *right)
{
    return *(const uint16_t *)left - *(const uint16_t *)right;
}

static bool relax(struct om_branching *search, struct node *node)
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

static bool can_leave(const struct om_branching *search, const struct node *node, int item)
{
    return prices_at(search, node->price_level)[item] <= node->slack &&
           search->packing->items[item].is_target <= node->spare;
}

/* The item with the fewest cases, among the target cells and whatever else must be taken once. */
static int choose_item(const struct om_branching *search, const struct node *node)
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
    const struct om_option *option = &search->packing->options[index];
    const uint16_t *items = om_option_items(search->packing, option);
    float rarity = 0;
    for (int k = 0; k < option->item_count; k++)
        if (items[k] >= search->packing->cell_count || search->packing->items[items[k]].is_target)
            rarity += (float)search->room[items[k]] / (float)search->takers[items[k]];
    return rarity / (1 + 4 * (float)search->options[index].loss / PRICE_UNIT);
}

static bool takes(const struct om_branching *search, uint32_t index, unsigned item)
{
    if (!(search->options[index].mask.words[item % MASK_BITS / 64] >> item % 64 & 1))
        return false;
    const struct om_option *option = &search->packing->options[index];
    const uint16_t *items = om_option_items(search->packing, option);
    for (int k = 0; k < option->item_count; k++)
        if (items[k] == item)
            return true;
    return false;
}

/* Lists the options that take `item`, the most promising first, and returns how many. */
static int list_branches(struct om_branching *search, const struct node *node, int item,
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

static enum outcome visit(struct om_branching *search, struct node *node, uint64_t deadline,
                          bool may_relax);

static enum outcome take_option(struct om_branching *search, struct node child, uint32_t index,
                                uint64_t deadline, bool may_relax)
{
    const struct om_option *option = &search->packing->options[index];
    const uint16_t *items = om_option_items(search->packing, option);
    child.value += value_of(search, option);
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

static enum outcome leave_item(struct om_branching *search, struct node child, int item,
                               uint64_t deadline, bool may_relax)
{
    child.slack -= prices_at(search, child.price_level)[item];
    child.spare--;
    mask_add(&child.full, item);
    search->room[item] = 0;
    enum outcome outcome = visit(search, &child, deadline, may_relax);
    search->room[item] = 1;
    return outcome;
}

static enum outcome branch(struct om_branching *search, const struct node *node, uint64_t deadline,
                           bool is_relaxed)
{
    int item = choose_item(search, node), count = list_branches(search, node, item, is_relaxed);
    struct node child = *node;
    child.full = (struct item_mask){0};
    child.branches += count;
    for (int i = 0; i < count; i++) {
        if (take_option(search, child, node->branches[i].option, deadline, is_relaxed) == STOPPED)
            return STOPPED;
        if (is_relaxed)
            set_losses(search, node);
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

static enum outcome relax_and_branch(struct om_branching *search, struct node *node,
                                     uint64_t deadline)
{
    bool is_root = node->price_level == 0;
    int32_t gain = gain_of_groups(search, node);
    if (is_root)
        lower_ceiling(search, (int64_t)gain * search->goal.weight);
    if (gain < gain_needed(search, node))
        return EXHAUSTED;
    uint64_t patience = om_relaxation_steps(search->packing, node->option_count, node->item_count);
    if (branch(search, node, OM_MIN(deadline, search->steps + patience), false) == EXHAUSTED)
        return EXHAUSTED;
    if (must_stop(search, deadline))
        return STOPPED;
    if (!narrow(search, node))
        return EXHAUSTED;

    struct om_fingerprint state = node->state;
    if (!relax(search, node))
        return STOPPED;
    if (is_root)
        lower_ceiling(search, search->needed + node->slack / PRICE_UNIT);
    if (node->slack >= 0 && narrow(search, node) && branch(search, node, deadline, true) == STOPPED)
        return STOPPED;
    om_memo_store(&search->memo, state, search->needed - node->value - 1);
    return EXHAUSTED;
}

static enum outcome visit(struct om_branching *search, struct node *node, uint64_t deadline,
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
    if (!narrow(search, node))
        return EXHAUSTED;
    return may_relax ? relax_and_branch(search, node, deadline)
                     : branch(search, node, deadline, false);
}

/* Every target cell is priced at what it adds to the largest piece. */
static void set_first_prices(struct om_branching *search)
{
    const struct om_packing *packing = search->packing;
    int32_t largest = 1;
    for (int i = 0; search->goal.piece_cost && i < packing->option_count; i++)
        largest = OM_MAX(largest, packing->options[i].gain + packing->options[i].overhang);
    int64_t price = (int64_t)search->goal.weight * PRICE_UNIT -
                    (int64_t)search->goal.piece_cost * PRICE_UNIT / largest;
    for (int item = 0; item < packing->item_count; item++)
        search->prices[item] = packing->items[item].is_target ? price : 0;
}

bool om_branching_run(struct om_branching *search, int32_t needed, uint64_t deadline, int attempt)
{
    struct node root = {.option_count = search->packing->option_count,
                        .item_count = search->packing->item_count,
                        .slack = INT64_MAX,
                        .spare = INT32_MAX,
                        .branches = search->branches};
    search->needed = needed;
    search->random = om_random_from(attempt);
    search->is_shuffled = attempt > 0;
    set_first_prices(search);
    set_losses(search, &root);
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
        !OM_RESERVE(search->prices, search->price_capacity, packing->item_count + 1))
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
    free(search->prices);
    free(search->block);
}
