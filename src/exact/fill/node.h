/* A node of the branch and bound: what is left of the packing after the choices on its path. Only
 * branching.c, narrowing.c and duals.c see it. */
#ifndef OM_EXACT_FILL_NODE_H
#define OM_EXACT_FILL_NODE_H

#include "exact/fill/branching.h"

enum {
    OM_VALUE_UNIT = 1 << 20, /* a value of 1 */
    OM_MASK_WORDS = 3,
    OM_MASK_BITS = 64 * OM_MASK_WORDS,
};

/* Item i is bit i % OM_MASK_BITS, so a clear bit proves it absent, but a set one is a hint. */
struct om_item_mask {
    uint64_t words[OM_MASK_WORDS];
};

struct om_option_state {
    struct om_item_mask mask;
    int64_t loss;
};

/* The live options and items of a node are the first of live_options and live_items. A node only
 * permutes those, so its parent finds its own again. */
struct om_fill_node {
    int option_count, item_count;
    int32_t value, gain;      /* of the options on the path */
    int64_t slack;            /* the losses that can still be afforded; see duals.c */
    int32_t spare;            /* the errors that can still be afforded */
    struct om_item_mask full; /* the items whose room ran out on the way from the parent */
    struct om_fingerprint state;
    int dual_level;             /* how many relaxations the path has had */
    struct om_branch *branches; /* free space for this node and those below */
};

static inline int32_t om_option_value(const struct om_branching *search,
                                      const struct om_packing_option *option)
{
    return option->gain * search->goal.weight - search->goal.piece_cost;
}

static inline int64_t *om_duals_at(const struct om_branching *search, int level)
{
    return search->duals + (size_t)level * search->packing->item_count;
}

static inline int32_t om_gain_needed(const struct om_branching *search,
                                     const struct om_fill_node *node)
{
    return (search->needed + search->goal.weight - 1) / search->goal.weight - node->gain;
}

/* narrowing.c */

/* Drops all that cannot be afforded. False if the node cannot reach the value needed. */
bool om_narrow(struct om_branching *search, struct om_fill_node *node);

/* Drops the items that nothing takes, sets the slack and the state, and counts the target cells. */
int om_drop_items(struct om_branching *search, struct om_fill_node *node);

/* The most that can be gained, given that no option joins target cells of different groups. */
int32_t om_gain_of_groups(struct om_branching *search, const struct om_fill_node *node);

/* duals.c */

/* Sets the duals of level 0, which need no relaxation. */
void om_set_first_duals(struct om_branching *search);

/* Gives the node's options their losses at the node's duals. */
void om_set_losses(struct om_branching *search, const struct om_fill_node *node);

/* Gives a narrowed node a new level of duals, from its relaxation. False when memory runs out. */
bool om_renew_duals(struct om_branching *search, struct om_fill_node *node);

#endif
