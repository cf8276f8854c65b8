#include "clear/list.h"

#include "base/error.h"
#include "base/memory.h"

enum { VISITS_KEPT = 1 << 20, VISITS_FOR_A_SOLUTION = 1 << 8, POLL_INTERVAL = 4096 };

_Static_assert((int)OM_PC_MAX_PIECES <= (int)OM_MAX_LAID, "a layout holds a solution");

struct om_pc_list om_pc_list_for(const struct om_pc_field *field, struct om_pc_layouts *found,
                                 size_t most, omino_error *error)
{
    return (struct om_pc_list){found, most, error, {&field->board, field->pieces}};
}

omino_status om_pc_list_add(struct om_pc_list *list, uint64_t signature)
{
    if (list->found->count == list->most ||
        om_index_get(&list->signatures, signature, 0) != OM_NOT_INDEXED)
        return OMINO_OK;
    OM_TRY(om_index_put(&list->signatures, signature, 0, 0, list->error));
    return om_add_layout(list->found, &list->current, list->error);
}

/* ---- Queue by queue ----
 *
 * This follows every move after which a clear is still possible. What can follow some placements
 * depends only on the cells that they fill and on the rest of the queue. So when another order
 * reaches the same signature with the same rest, every solution behind it has been seen. */

struct lister {
    struct om_pc_list *list;
    const struct om_pc_field *field;
    struct om_pc_search *search;
    uint64_t *visits; /* hashes of a signature and a rest; a later one may replace an earlier */
    size_t visit_slots;
};

static bool is_first_visit(struct lister *lister, uint64_t signature, om_queue rest)
{
    uint64_t visit = om_hash(signature + rest * OM_GOLDEN_RATIO);
    uint64_t *slot = &lister->visits[visit % lister->visit_slots];
    bool is_first = *slot != visit;
    *slot = visit;
    return is_first;
}

static omino_status list_from(struct lister *lister, const struct om_pc_position *position,
                              om_queue queue, int placed, uint64_t signature)
{
    struct om_pc_list *list = lister->list;
    if (!position->empty)
        return om_pc_list_add(list, signature);
    assert(placed < lister->field->pieces);
    struct om_pc_move moves[OM_PC_MAX_MOVES];
    int count = om_pc_list_moves(lister->search, position, queue, moves);
    for (int i = 0; i < count && list->found->count < list->most; i++) {
        uint64_t next_signature =
            signature + om_hash(om_pc_cells(lister->field, position, moves[i].placement));
        if (!om_pc_wins_after(lister->search, position, moves[i]) ||
            !is_first_visit(lister, next_signature, moves[i].rest))
            continue;
        struct om_pc_position next = *position;
        om_pc_play(lister->field, &next, moves[i].placement);
        list->current.placements[placed] = moves[i].placement;
        OM_TRY(list_from(lister, &next, moves[i].rest, placed + 1, next_signature));
    }
    return OMINO_OK;
}

omino_status om_pc_list_first(struct om_pc_list *list, const struct om_pc_batch *batch,
                              struct om_run *run)
{
    struct lister lister = {list, &batch->problem->field, om_pc_search_new(batch->problem, run),
                            .visit_slots =
                                OM_MIN((list->most + 1) * VISITS_FOR_A_SOLUTION, VISITS_KEPT)};
    lister.visits = om_allocate(lister.visit_slots, sizeof *lister.visits);
    omino_status status = lister.search && lister.visits ? OMINO_OK : om_no_memory(list->error);
    om_run_stage(run, "listing solutions", 0);
    for (size_t i = 0; status == OMINO_OK && i < batch->queues.count &&
                       list->found->count < list->most && !om_run_aborted(run);
         i++) {
        list->current.queue = batch->queues.items[i];
        if (batch->clears[i])
            status = list_from(&lister, &lister.field->start, list->current.queue, 0, 0);
    }
    om_pc_search_free(lister.search);
    free(lister.visits);
    return status;
}

/* ---- Along the graph ----
 *
 * A signature fixes the node, so each is followed up once. */

static omino_status list_paths_from(struct om_pc_list *list, const struct om_pc_graph *graph,
                                    const struct om_pc_node *node, uint64_t signature,
                                    struct om_run *run)
{
    if (!node->empty)
        return om_pc_list_add(list, signature);
    if (om_index_get(&list->signatures, signature, 0) != OM_NOT_INDEXED)
        return OMINO_OK;
    OM_TRY(om_index_put(&list->signatures, signature, 0, 0, list->error));
    om_run_advance(run, 1);
    if (run->done % POLL_INTERVAL == 0)
        om_run_poll(run);
    int placed = list->current.count - om_bit_count(node->empty) / OM_PIECE_CELLS;
    for (uint32_t i = 0; i < node->edge_count && !om_run_aborted(run); i++) {
        struct om_pc_edge edge = graph->edges[node->first_edge + i];
        const struct om_pc_node *next = &graph->nodes[edge.to];
        list->current.placements[placed] = edge.placement;
        OM_TRY(list_paths_from(list, graph, next, signature + om_hash(node->empty ^ next->empty),
                               run));
    }
    return OMINO_OK;
}

omino_status om_pc_list_paths(struct om_pc_list *list, const struct om_pc_graph *graph,
                              struct om_run *run)
{
    om_run_stage(run, "listing solutions", 0);
    return list_paths_from(list, graph, &graph->nodes[graph->start], 0, run);
}
