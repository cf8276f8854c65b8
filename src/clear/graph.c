/* A depth-first search over the real moves, for all queues at once. It follows a move if some queue
 * that clears can have played just those pieces by then. Another queue may serve at the next move,
 * so there can be paths that no single queue plays. */
#include "clear/graph.h"

#include "base/error.h"
#include "base/memory.h"
#include "clear/index.h"

enum { POLL_INTERVAL = 1024, DEAD_END = INT32_MAX - 1 };

/* The tags of stocks. */
enum { PLAYED, AT_HAND };

struct builder {
    const struct om_pc_field *field;
    struct om_pc_search *search;
    struct om_pc_graph *graph;
    struct om_run *run;
    struct om_index stocks; /* numbers those that can have been played */
    struct om_index nodes;  /* by the empty cells and that number */
    om_stock most;          /* of each piece that a clear may take */
    omino_error *error;
};

/* ---- What the queues can play ---- */

static omino_status allow(struct builder *it, om_stock played)
{
    if (om_index_get(&it->stocks, played, PLAYED) != OM_NOT_INDEXED)
        return OMINO_OK;
    for (int piece = 0; piece < OM_TETROMINOES; piece++)
        while (om_stock_count(it->most, piece) < om_stock_count(played, piece))
            it->most += om_one_of(piece);
    return om_index_put(&it->stocks, played, PLAYED, (int32_t)it->stocks.count, it->error);
}

/* The pieces at hand are those that were played, and perhaps one on hold. */
static omino_status allow_from(struct builder *it, om_stock at_hand, int played)
{
    if (om_stock_size(at_hand) == played)
        return allow(it, at_hand);
    if (om_index_get(&it->stocks, at_hand, AT_HAND) != OM_NOT_INDEXED)
        return OMINO_OK;
    for (int held = 0; held < OM_TETROMINOES; held++)
        if (om_stock_count(at_hand, held))
            OM_TRY(allow(it, at_hand - om_one_of(held)));
    return om_index_put(&it->stocks, at_hand, AT_HAND, 0, it->error);
}

static omino_status allow_queue(struct builder *it, const struct om_controls *controls,
                                om_queue queue, om_queue previous)
{
    int pieces = it->field->pieces;
    for (int played = 1; played < pieces; played++) {
        om_queue start = om_queue_start(queue, played + controls->holds);
        if (start != om_queue_start(previous, played + controls->holds))
            OM_TRY(allow_from(it, om_stock_of(start), played));
    }
    om_stock at_hand = om_stock_of(om_queue_start(queue, pieces + controls->holds));
    bool must_hold_saved = !om_leaves_saved(controls, om_stock_of(queue) - at_hand);
    return allow_from(it, must_hold_saved ? at_hand - controls->saved : at_hand, pieces);
}

static omino_status allow_queues(struct builder *it, const struct om_pc_batch *batch)
{
    om_queue previous = 0;
    for (size_t i = 0; i < batch->queues.count; i++) {
        if (i % POLL_INTERVAL == 0 && om_run_poll(it->run))
            break;
        if (!batch->clears[i])
            continue;
        OM_TRY(allow_queue(it, &batch->problem->controls, batch->queues.items[i], previous));
        previous = batch->queues.items[i];
    }
    return OMINO_OK;
}

/* ---- The search ---- */

static omino_status add_node(struct om_pc_graph *graph, uint64_t empty,
                             const struct om_pc_edge *edges, size_t count, omino_error *error)
{
    if (!OM_RESERVE(graph->nodes, graph->node_capacity, graph->node_count + 1) ||
        !OM_RESERVE(graph->edges, graph->edge_capacity, graph->edge_count + count))
        return om_no_memory(error);
    graph->nodes[graph->node_count++] = (struct om_pc_node){empty, graph->edge_count, count};
    for (size_t i = 0; i < count; i++)
        graph->edges[graph->edge_count++] = edges[i];
    return OMINO_OK;
}

static omino_status explore(struct builder *it, const struct om_pc_position *position,
                            om_stock played, int32_t *node);

/* Appends those moves of a piece that lead to an end. `played` has that piece too. */
static omino_status add_edges(struct builder *it, const struct om_pc_position *position, int piece,
                              om_stock played, struct om_pc_edge *edges, size_t *count)
{
    int32_t stock = om_index_get(&it->stocks, played, PLAYED);
    if (stock == OM_NOT_INDEXED)
        return OMINO_OK;
    struct om_pc_move moves[OM_PC_MAX_MOVES];
    int move_count = om_pc_list_piece_moves(it->search, position, piece, moves);
    for (int i = 0; i < move_count && !om_run_aborted(it->run); i++) {
        uint64_t empty = position->empty & ~om_pc_cells(it->field, position, moves[i].placement);
        if (!om_pc_can_tile(it->search, empty, it->most - played))
            continue;
        int32_t node = om_index_get(&it->nodes, empty, stock);
        if (node == OM_NOT_INDEXED) {
            struct om_pc_position next = *position;
            om_pc_play(it->field, &next, moves[i].placement);
            OM_TRY(explore(it, &next, played, &node));
            OM_TRY(om_index_put(&it->nodes, empty, stock, node, it->error));
            om_run_advance(it->run, 1);
            if (it->nodes.count % POLL_INTERVAL == 0)
                om_run_poll(it->run);
        }
        if (node != DEAD_END)
            edges[(*count)++] = (struct om_pc_edge){moves[i].placement, node};
    }
    return OMINO_OK;
}

static omino_status explore(struct builder *it, const struct om_pc_position *position,
                            om_stock played, int32_t *node)
{
    struct om_pc_edge edges[OM_TETROMINOES * OM_PC_MAX_MOVES / 2];
    size_t count = 0;
    for (int piece = 0; position->empty && piece < OM_TETROMINOES; piece++)
        OM_TRY(add_edges(it, position, piece, played + om_one_of(piece), edges, &count));
    *node = position->empty && !count ? DEAD_END : (int32_t)it->graph->node_count;
    return *node == DEAD_END ? OMINO_OK
                             : add_node(it->graph, position->empty, edges, count, it->error);
}

omino_status om_pc_graph_init(struct om_pc_graph *graph, const struct om_pc_batch *batch,
                              struct om_run *run, omino_error *error)
{
    *graph = (struct om_pc_graph){0};
    struct builder it = {&batch->problem->field, om_pc_search_new(batch->problem, run), graph, run,
                         .error = error};
    om_run_stage(run, "mapping positions", 0);
    int32_t start = 0;
    omino_status status = it.search ? allow_queues(&it, batch) : om_no_memory(error);
    if (status == OMINO_OK)
        status = explore(&it, &it.field->start, 0, &start);
    assert(start != DEAD_END || om_run_aborted(run));
    graph->start = start;
    om_pc_search_free(it.search);
    om_index_free(&it.stocks);
    om_index_free(&it.nodes);
    return status;
}

void om_pc_graph_free(struct om_pc_graph *graph)
{
    free(graph->nodes);
    free(graph->edges);
}
