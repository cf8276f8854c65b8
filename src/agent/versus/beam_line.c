/* The moves behind a first one, read off the tree from the best leaf up. */
#include "agent/versus/beam_parts.h"

#include <assert.h>

static_assert((int)OM_LONGEST_LINE == OM_BEAM_KNOWN, "a line has a move for each known piece");

/* Of the nodes of a layer that lie behind `first`, the one with the best move; or NULL. */
static const struct om_node *best_node(const struct om_beam *beam, int depth, struct om_pose first)
{
    const struct om_layer *layer = &beam->layers[depth];
    const struct om_node *best = NULL;
    for (size_t i = 0; i < layer->node_count; i++) {
        const struct om_node *node = &layer->nodes[i];
        if (node->best_child > (best ? best->best_child : INT32_MIN) &&
            om_same_cells(&beam->valuer.setup->forms, beam->layers[1].moves[node->first].placement,
                          first))
            best = node;
    }
    return best;
}

int om_beam_line(const struct om_beam *beam, struct om_pose first,
                 struct om_pose line[OM_LONGEST_LINE])
{
    int depth = beam->depth - 1;
    const struct om_node *node = NULL;
    while (depth > 0 && !(node = best_node(beam, depth, first)))
        depth--;
    line[0] = first;
    int length = OM_MAX(OM_MIN(depth, beam->known), 1);
    for (uint32_t i = 0; node && depth < beam->known && i < node->child_count; i++) {
        const struct om_move *last = &beam->layers[depth + 1].moves[node->children + i];
        if (last->value == node->best_child) {
            line[length++] = last->placement;
            break;
        }
    }
    for (; depth > 1; depth--) {
        const struct om_move *move = &beam->layers[depth].moves[node->move];
        if (depth <= length)
            line[depth - 1] = move->placement;
        node = &beam->layers[depth - 1].nodes[move->parent];
    }
    return length;
}
