/* One step of the search: the values of a node's moves, and the node that a move leads to. */
#ifndef OM_AGENT_VERSUS_EXPAND_H
#define OM_AGENT_VERSUS_EXPAND_H

#include "agent/versus/appraise.h"
#include "agent/versus/layer.h"

/* Never changes during a search, so threads share it. */
struct om_valuer {
    const struct om_setup *setup;
    struct om_term_weights weights;
    struct om_appraiser appraiser;
};

/* What the nodes of one layer are dealt. */
struct om_deal {
    uint8_t piece;  /* OM_NO_PIECE if it is not known, which leaves the spare one */
    uint8_t t_wait; /* in how many pieces after it the bag will give a T, on average */
};

void om_valuer_init(struct om_valuer *valuer, const struct om_setup *setup,
                    const struct om_term_weights *weights);

/* Lists the placements of both pieces. Below the root, none if either cannot spawn. */
int om_list_node_moves(const struct om_valuer *valuer, const struct om_node *node,
                       struct om_deal deal, bool is_root,
                       struct om_pose placements[OM_MAX_PLACEMENTS]);

/* Writes the moves that are worth `least` or more, and sets the node's child_count and best_child.
 * `moves` has room for `count`. */
void om_value_moves(const struct om_valuer *valuer, struct om_node *node, uint32_t index,
                    struct om_deal deal, const struct om_pose *placements, int count, int32_t least,
                    struct om_move *moves);

/* Sets the child's position, its key and what it has earned. */
void om_make_child(const struct om_valuer *valuer, const struct om_node *parent,
                   struct om_deal deal, struct om_pose placement, struct om_node *child);

#endif
