/* Beam search with iterative widening. A widening goes down the layers. In each it makes nodes of
 * the best moves that have none yet, and values their moves in turn. The first widening is a plain
 * beam search; each further one takes up the best moves that were passed over, and so repeats no
 * work.
 *
 * Nodes are chosen before their tasks run, and the tasks' moves are gathered in order, so the
 * result is the same on any number of threads. */
#include "agent/versus/beam_parts.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <assert.h>
#include <string.h>

enum {
    MOVES_OF_A_NODE = 52, /* about */
    NODES_IN_A_TASK = 16,
    MARGIN_OF_STORED = 8 * OM_ROW_OF_ATTACK, /* moves further below the best are never wanted */
    MOST_NODES = 1 << 16, /* in a layer, which with its moves is then about 30 MB */
    MOST_MOVES = 1 << 20
};

/* Notes a failed allocation, from any thread. */
static bool granted(struct om_beam *beam, bool has_memory)
{
    if (!has_memory)
        atomic_store(&beam->is_starved, true);
    return has_memory;
}

bool om_beam_is_starved(const struct om_beam *beam)
{
    return atomic_load(&beam->is_starved);
}

static int value_root(struct om_beam *beam, const struct om_pose *placements, int count)
{
    struct om_layer *first = &beam->layers[1];
    struct om_node *root = beam->layers[0].nodes;
    if (!count || !granted(beam, OM_RESERVE(first->moves, first->move_capacity, count)))
        return 0;
    om_value_moves(&beam->valuer, root, 0, beam->deals[0], placements, count, INT32_MIN,
                   first->moves);
    root->children = 0;
    first->move_count = count;
    first->best = root->best_child;
    return count;
}

void om_beam_restart(struct om_beam *beam, const struct om_game *game)
{
    struct om_position position;
    om_position_of(game, &position);
    beam->known = 0;
    om_beam_follow(beam, &position, 0);
    struct om_pose placements[OM_MAX_PLACEMENTS];
    value_root(beam, placements, om_game_list(game, placements));
}

/* Some new nodes of one layer, whose moves are to be valued. */
struct batch {
    struct om_beam *beam;
    int depth;
    size_t first, end;
    int32_t least; /* the value below which moves are not stored */
};

static void run_task(void *context, size_t number, int worker)
{
    (void)worker;
    const struct batch *batch = context;
    struct om_beam *beam = batch->beam;
    struct om_beam_task task = beam->tasks[number];
    struct om_deal deal = beam->deals[batch->depth];
    task.count = task.valued = 0;
    size_t first = batch->first + number * NODES_IN_A_TASK;
    for (size_t i = first; i < OM_MIN(first + NODES_IN_A_TASK, batch->end); i++) {
        struct om_node *node = &beam->layers[batch->depth].nodes[i];
        struct om_pose placements[OM_MAX_PLACEMENTS];
        int count = om_list_node_moves(&beam->valuer, node, deal, false, placements);
        if (!granted(beam, OM_RESERVE(task.moves, task.capacity, task.count + count + 1))) {
            node->child_count = 0;
            node->best_child = INT32_MIN;
            continue;
        }
        om_value_moves(&beam->valuer, node, (uint32_t)i, deal, placements, count, batch->least,
                       task.moves + task.count);
        task.count += node->child_count;
        task.valued += count;
    }
    beam->tasks[number] = task;
}

/* Gives how many placements the tasks valued. */
static uint64_t gather(const struct batch *batch, size_t task_count)
{
    struct om_layer *layer = &batch->beam->layers[batch->depth], *next = layer + 1;
    struct om_node *node = layer->nodes + batch->first;
    uint64_t valued = 0;
    for (const struct om_beam_task *task = batch->beam->tasks; task_count--; task++) {
        bool fits = granted(batch->beam, OM_RESERVE(next->moves, next->move_capacity,
                                                    next->move_count + task->count));
        if (fits && task->count)
            memcpy(next->moves + next->move_count, task->moves, task->count * sizeof *task->moves);
        for (int i = 0; i < NODES_IN_A_TASK && node < layer->nodes + batch->end; i++, node++) {
            node->children = (uint32_t)next->move_count;
            node->child_count *= fits;
            next->move_count += node->child_count;
            if (node->child_count)
                next->best = OM_MAX(next->best, node->best_child);
        }
        valued += task->valued;
    }
    return valued;
}

static void make_nodes(struct om_beam *beam, int depth, size_t count)
{
    struct om_layer *layer = &beam->layers[depth];
    if (layer->node_count >= MOST_NODES || layer[1].move_count >= MOST_MOVES ||
        !granted(beam, om_layer_reserve(layer, count)))
        return;
    for (size_t end = layer->node_count + count; layer->node_count < end;) {
        uint32_t index = om_layer_take(layer);
        if (index == OM_NO_INDEX)
            return;
        const struct om_move *move = &layer->moves[index];
        assert(move->parent < layer[-1].node_count);
        const struct om_node *parent = &layer[-1].nodes[move->parent];
        struct om_node *node = &layer->nodes[layer->node_count];
        om_make_child(&beam->valuer, parent, beam->deals[depth - 1], move->placement, node);
        node->move = index;
        node->first = depth == 1 ? index : parent->first;
        om_layer_admit(layer);
    }
}

static uint64_t nodes_left(const struct om_widening *widening, uint64_t valued)
{
    uint64_t left = widening->nodes - OM_MIN(valued, widening->nodes);
    uint64_t allowed = widening->nodes_left ? widening->nodes_left(widening->context) : left;
    return OM_MIN(left, allowed);
}

/* Values about `share` placements behind the best waiting moves of a layer, and gives how many. */
static uint64_t widen_layer(struct om_beam *beam, int depth, uint64_t share,
                            const struct om_widening *widening)
{
    struct om_layer *layer = &beam->layers[depth], *next = layer + 1;
    uint64_t valued = 0;
    while (valued < share && nodes_left(widening, 0)) {
        /* One task runs first and alone. Its best move sets batch.least for the later ones, which
         * then store few of their moves. */
        size_t most = NODES_IN_A_TASK * (layer->node_count ? OM_BEAM_TASKS : 1);
        struct batch batch = {beam, depth, layer->node_count};
        make_nodes(beam, depth, OM_MIN((share - valued) / MOVES_OF_A_NODE + 1, most));
        batch.end = layer->node_count;
        if (batch.end == batch.first)
            break;
        batch.least = depth + 1 == beam->depth ? INT32_MAX
                      : next->move_count       ? next->best - MARGIN_OF_STORED
                                               : INT32_MIN;
        size_t task_count = (batch.end - batch.first - 1) / NODES_IN_A_TASK + 1;
        assert(task_count <= OM_BEAM_TASKS);
        if (widening->run && task_count == OM_BEAM_TASKS)
            om_parallel_for(widening->run, task_count, run_task, &batch);
        else
            for (size_t i = 0; i < task_count; i++)
                run_task(&batch, i, 0);
        valued += gather(&batch, task_count);
    }
    return valued;
}

/* Evens out the layers' widths. A layer that is wide already still gets some, for the new moves
 * that the layer before has just given it. */
static uint64_t share_of(const struct om_beam *beam, int depth, uint64_t nodes)
{
    uint64_t layers_left = beam->depth - depth, total = nodes;
    for (int i = depth; i < beam->depth; i++)
        total += beam->layers[i].node_count * MOVES_OF_A_NODE;
    uint64_t even = total / layers_left, held = beam->layers[depth].node_count * MOVES_OF_A_NODE;
    uint64_t share = OM_MAX(even - OM_MIN(held, even), nodes / layers_left / 2);
    return OM_MIN(share + 1, nodes);
}

uint64_t om_beam_widen(struct om_beam *beam, const struct om_widening *widening)
{
    uint64_t valued = 0;
    if (!beam->layers[1].move_count) {
        struct om_pose placements[OM_MAX_PLACEMENTS];
        /* The first move must be of a real piece, and not of a guess. */
        struct om_deal deal = beam->known ? beam->deals[0] : (struct om_deal){OM_NO_PIECE};
        valued = value_root(
            beam, placements,
            om_list_node_moves(&beam->valuer, beam->layers[0].nodes, deal, true, placements));
    }
    uint64_t left;
    for (int depth = 1; depth < beam->depth && (left = nodes_left(widening, valued)); depth++)
        valued += widen_layer(beam, depth, share_of(beam, depth, left), widening);
    return valued;
}

/* ---- The result ---- */

static bool is_better(const struct om_line_of_play *a, const struct om_line_of_play *b)
{
    return a->depth != b->depth ? a->depth > b->depth : a->value_ahead > b->value_ahead;
}

/* What rests on guesses alone counts half, or it would give up a sure spin for a lucky deal. */
static int32_t value_ahead(const struct om_beam *beam, const struct om_line_of_play *line,
                           const struct om_node *node)
{
    return beam->known ? node->best_child : line->value / 2 + node->best_child / 2;
}

int om_beam_rank(const struct om_beam *beam, struct om_line_of_play *lines, int most)
{
    const struct om_layer *first = &beam->layers[1];
    struct om_line_of_play all[OM_MAX_PLACEMENTS];
    assert(first->move_count <= OM_MAX_PLACEMENTS);
    for (size_t i = 0; i < first->move_count; i++) {
        const struct om_move *move = &first->moves[i];
        all[i] = (struct om_line_of_play){move->placement, move->value, move->value, 1};
    }
    for (int depth = 1; depth < beam->depth; depth++) {
        const struct om_layer *layer = &beam->layers[depth];
        for (size_t i = 0; i < layer->node_count; i++) {
            const struct om_node *node = &layer->nodes[i];
            assert(node->first < first->move_count);
            struct om_line_of_play *line = &all[node->first];
            struct om_line_of_play found = {line->placement, line->value,
                                            value_ahead(beam, line, node), depth + 1};
            if (node->best_child != INT32_MIN && is_better(&found, line))
                *line = found;
        }
    }
    int count = 0;
    for (size_t i = 0; i < first->move_count; i++) {
        int place = count;
        for (; place > 0 && is_better(&all[i], &lines[place - 1]); place--)
            if (place < most)
                lines[place] = lines[place - 1];
        if (place < most)
            lines[place] = all[i];
        count += count < most;
    }
    return count;
}

uint64_t om_beam_size(const struct om_beam *beam)
{
    uint64_t size = 0;
    for (int depth = 1; depth <= beam->depth; depth++)
        size += beam->layers[depth].move_count;
    return size;
}
