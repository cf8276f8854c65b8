/* A depth-first search over the real moves, for all queues at once. It follows a move if some queue
 * that clears can have played just those pieces by then. Another queue may serve at the next move,
 * so there can be paths that no single queue plays. */
#include "clear/graph.h"

#include "base/error.h"
#include "base/memory.h"
#include "clear/forecast.h"

enum { POLL_INTERVAL = 1024, DEAD_END = INT32_MAX - 1 };

struct builder {
    const struct om_pc_field *field;
    struct om_pc_search *search;
    struct om_pc_graph *graph;
    struct om_run *run;
    struct om_stocks stocks;
    struct om_index nodes; /* by the empty cells and the number of the stock */
    omino_error *error;
};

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
    int32_t stock = om_stock_number(&it->stocks, played);
    if (stock == OM_NOT_INDEXED)
        return OMINO_OK;
    struct om_pc_move moves[OM_PC_MAX_MOVES];
    int move_count = om_pc_list_piece_moves(it->search, position, piece, moves);
    for (int i = 0; i < move_count && !om_run_aborted(it->run); i++) {
        uint64_t empty = position->empty & ~om_pc_cells(it->field, position, moves[i].placement);
        if (!om_pc_can_tile(it->search, empty, it->stocks.most - played))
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
                              uint64_t most_pairs, struct om_run *run, omino_error *error)
{
    *graph = (struct om_pc_graph){0};
    struct builder it = {&batch->problem->field, om_pc_search_new(batch->problem, run), graph, run,
                         .error = error};
    om_run_stage(run, "mapping positions", 0);
    int32_t start = 0;
    omino_status status =
        it.search ? om_stocks_init(&it.stocks, batch, run, error) : om_no_memory(error);
    if (status == OMINO_OK)
        status = om_pc_forecast(batch, it.search, &it.stocks, most_pairs, error);
    if (status == OMINO_OK)
        status = explore(&it, &it.field->start, 0, &start);
    assert(start != DEAD_END || om_run_aborted(run));
    graph->start = start;
    om_pc_search_free(it.search);
    om_index_free(&it.stocks.index);
    om_index_free(&it.nodes);
    return status;
}

void om_pc_graph_free(struct om_pc_graph *graph)
{
    free(graph->nodes);
    free(graph->edges);
}
