/* Tree reuse: sets the root of the search and the pieces that follow it, and keeps what it can of
 * the old tree.
 *
 * Every node chooses between two pieces: the one that its layer is dealt, and a spare one. The
 * spare is the piece on hold. With nothing on hold it is the falling piece, and the deals start
 * with the next, which allows the same placements.
 *
 * A move's value depends only on the line that leads to it and on the deals along that line. So
 * the layers below a node still hold when it becomes the root, for as long as the new deals agree
 * with the old ones. */
#include "agent/versus/beam_parts.h"

#include "base/memory.h"
#include "game/srs.h"

#include <assert.h>
#include <string.h>

struct om_beam *om_beam_new(const struct om_setup *setup, const struct om_term_weights *weights)
{
    assert(setup->width == OM_VERSUS_WIDTH && setup->height == OM_VERSUS_HEIGHT);
    struct om_beam *beam = om_allocate(1, sizeof *beam);
    if (!beam)
        return NULL;
    om_valuer_init(&beam->valuer, setup, weights);
    if (om_layer_reserve(&beam->layers[0], 1))
        return beam;
    om_beam_free(beam);
    return NULL;
}

void om_beam_free(struct om_beam *beam)
{
    for (int i = 0; beam && i <= OM_BEAM_DEPTH; i++)
        om_layer_free(&beam->layers[i]);
    for (int i = 0; beam && i < OM_BEAM_TASKS; i++)
        free(beam->tasks[i].moves);
    free(beam);
}

/* ---- The pieces ---- */

/* The mean number of pieces until a T. It depends on the bag alone, so that values stay comparable
 * when the queue grows. */
static uint8_t t_wait_of(uint8_t bag)
{
    int left = om_bit_count(bag);
    return bag >> OM_PIECE_T & 1 ? (left + 1) / 2 : left + 4;
}

/* Deals from the queue, and gives how many. The position has the bag after the whole queue, so each
 * earlier bag is found by putting pieces back. `*last_bag` is the one after the last deal. */
static int deal_known(const struct om_position *position, struct om_deal *deals, uint8_t *last_bag)
{
    int first = position->hold == OM_NO_PIECE;
    int known = OM_MAX(OM_MIN(position->queue_length - first, OM_BEAM_KNOWN), 0);
    uint8_t bag = *last_bag = position->bag;
    for (int i = position->queue_length - 1; i >= first; i--) {
        if (i - first < known)
            deals[i - first] = (struct om_deal){position->queue[i], t_wait_of(bag)};
        if (i - first == known - 1)
            *last_bag = bag;
        if (bag)
            bag = (bag == OM_FULL_BAG ? 0 : bag) | 1U << position->queue[i];
    }
    return known;
}

/* Deals guessed pieces after the known ones, so that a line can still make the clears that it has
 * prepared. */
static void deal_guesses(struct om_beam *beam, uint8_t bag, struct om_random random)
{
    beam->depth = beam->known;
    unsigned any_piece = om_dealt_pieces(&beam->valuer.setup->rules->randomizer);
    for (int i = 0; i < OM_BEAM_GUESSES; i++) {
        int piece = om_pick_from_bag(bag ? bag : any_piece, &random);
        bag = om_bag_after(bag, piece);
        beam->deals[beam->depth++] = (struct om_deal){piece, t_wait_of(bag)};
    }
}

/* ---- The root ---- */

static struct om_node root_of(const struct om_position *position)
{
    struct om_node root = {.board = position->board, .streak = position->streak};
    root.spare = om_spare_piece(om_position_hand(position));
    root.key = om_node_key(&root);
    return root;
}

static uint32_t find_node(const struct om_layer *layer, const struct om_node *wanted)
{
    for (size_t i = layer->node_count; i-- > 0;) {
        const struct om_node *node = &layer->nodes[i];
        if (node->key == wanted->key && node->spare == wanted->spare &&
            !memcmp(node->board.columns, wanted->board.columns, sizeof node->board.columns))
            return (uint32_t)i;
    }
    return OM_NO_INDEX;
}

/* Keeps the moves of the nodes that `above` has kept, and the nodes of those moves. `above` has
 * been packed, and its nodes still name their old children. Meanwhile a move's `link` names its
 * node. */
static void keep_descendants(struct om_layer *above, struct om_layer *layer, int32_t earned,
                             bool is_first)
{
    for (size_t i = 0; i < layer->node_count; i++)
        layer->nodes[i].is_kept = false;
    for (size_t i = 0; i < above->node_count; i++)
        for (uint32_t j = 0; j < above->nodes[i].child_count; j++)
            layer->moves[above->nodes[i].children + j].link = OM_NO_INDEX;
    for (size_t i = 0; i < layer->node_count; i++)
        layer->moves[layer->nodes[i].move].link = (uint32_t)i;
    uint32_t kept = 0;
    for (size_t i = 0; i < above->node_count; i++) {
        struct om_node *parent = &above->nodes[i];
        uint32_t old = parent->children;
        parent->children = kept;
        for (uint32_t j = 0; j < parent->child_count; j++, kept++) {
            struct om_move move = layer->moves[old + j];
            if (move.link != OM_NO_INDEX) {
                struct om_node *node = &layer->nodes[move.link];
                node->is_kept = true;
                node->move = kept;
                node->first = is_first ? kept : parent->first;
            }
            layer->moves[kept] = (struct om_move){move.value - earned, (uint32_t)i, move.placement};
        }
    }
    layer->move_count = kept;
}

/* Closes the gaps between the nodes that are kept. */
static void pack_nodes(struct om_layer *layer, int32_t earned)
{
    size_t kept = 0;
    for (size_t i = 0; i < layer->node_count; i++) {
        if (!layer->nodes[i].is_kept)
            continue;
        struct om_node *node = &layer->nodes[kept++];
        *node = layer->nodes[i];
        node->earned -= earned;
        node->best_child -= node->best_child == INT32_MIN ? 0 : earned;
    }
    layer->node_count = kept;
}

/* Makes a node of layer 1 the root, and keeps the moves of `levels` layers below it. Values are
 * counted from the root, or a long game would overflow them. */
static void descend(struct om_beam *beam, uint32_t index, int levels)
{
    struct om_layer *layers = beam->layers;
    assert(index < layers[1].node_count && levels >= 1 && levels < OM_BEAM_DEPTH);
    int32_t earned = layers[1].nodes[index].earned;
    layers[0].nodes[0] = layers[1].nodes[index];
    layers[0].nodes[0].earned = 0;
    struct om_layer spent = layers[1];
    memmove(layers + 1, layers + 2, levels * sizeof *layers);
    layers[levels + 1] = spent;
    for (int depth = 1; depth <= levels; depth++) {
        if (depth == levels)
            layers[depth].node_count = 0;
        keep_descendants(&layers[depth - 1], &layers[depth], earned, depth == 1);
        pack_nodes(&layers[depth], earned);
    }
}

/* Leaves the moves of `levels` layers, and no node in the last of them. */
static void cut(struct om_beam *beam, int levels)
{
    beam->layers[levels].node_count = levels == 0;
    for (int depth = 1; depth <= levels; depth++)
        om_layer_refresh(&beam->layers[depth]);
    for (int depth = levels + 1; depth <= OM_BEAM_DEPTH; depth++)
        om_layer_clear(&beam->layers[depth]);
}

static int count_same(const struct om_deal *a, const struct om_deal *b, int most)
{
    int same = 0;
    while (same < most && a[same].piece == b[same].piece && a[same].t_wait == b[same].t_wait)
        same++;
    return same;
}

/* Gives how many layers of moves still hold under the new root and deals. */
static int move_root(struct om_beam *beam, const struct om_node *root, const struct om_deal *deals,
                     int known)
{
    int stored = OM_MIN(beam->known, beam->depth - 1);
    if (stored <= 0)
        return 0;
    if (find_node(&beam->layers[0], root) != OM_NO_INDEX)
        return count_same(deals, beam->deals, OM_MIN(known, stored));
    uint32_t index = find_node(&beam->layers[1], root);
    int levels = count_same(deals, beam->deals + 1, OM_MIN(known, stored - 1));
    if (index == OM_NO_INDEX || !levels || !beam->layers[1].nodes[index].child_count)
        return 0;
    descend(beam, index, levels);
    return levels;
}

void om_beam_follow(struct om_beam *beam, const struct om_position *position, uint64_t seed)
{
    struct om_node root = root_of(position);
    struct om_deal deals[OM_BEAM_KNOWN] = {{0}};
    uint8_t bag;
    int known = deal_known(position, deals, &bag);
    int levels = move_root(beam, &root, deals, known);
    if (!levels)
        beam->layers[0].nodes[0] = root;
    cut(beam, levels);
    beam->known = known;
    memcpy(beam->deals, deals, known * sizeof *deals);
    deal_guesses(beam, bag, om_random_for_task(seed, root.key));
}
