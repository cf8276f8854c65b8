/* Expectimax on the graph, in whole numbers. What the player sees is worth the queues that the best
 * play goes on to clear: a sum over the piece that shows next, and a maximum over the moves.
 *
 * An empty hold is as in a game. The player may fill it, which shows one more piece, and must then
 * play the new falling one. */
#include "clear/preview.h"

#include "base/error.h"
#include "base/memory.h"
#include "clear/futures.h"

#include <string.h>

enum {
    POLL_INTERVAL = 4096,
    TABLE_BITS_FOR_A_NODE = 8,
    MOST_TABLE_BITS = 23,
    UNKEPT_PIECES = 2 /* trying the last ones costs less than looking them up */
};

enum hold { EMPTY, JUST_FILLED, FILLED };

struct sight {
    om_queue known; /* and not yet played, the held piece first */
    uint32_t node, future;
    enum hold hold;
    int played, shown; /* so many pieces of the queue */
};

/* An entry holds its whole question, so the table may forget but never errs. */
struct decision {
    om_queue known;
    uint32_t node, future, worth;
    uint16_t move; /* an edge of the node; one past them fills the hold */
    uint8_t hold;
};

struct player {
    const struct om_pc_batch *batch;
    const struct om_controls *controls;
    const struct om_pc_graph *graph;
    int previews;
    struct om_pc_list *list;
    struct om_run *run;
    struct om_futures futures;
    struct decision *table;
    int table_shift;
    uint64_t steps;
};

static bool shows_more(const struct player *it, const struct sight *sight)
{
    int in_view = sight->played + (sight->hold != EMPTY) + 1 + it->previews;
    return sight->shown < OM_MIN(in_view, it->batch->queues.length);
}

static struct sight showing(const struct player *it, struct sight sight, int piece)
{
    sight.known |= om_queue_push(piece, 0) << OM_QUEUE_BITS * (sight.shown++ - sight.played);
    sight.future = it->futures.items[sight.future].after[piece];
    return sight;
}

/* 0 past the queue's end. */
static unsigned bit_of_piece(om_queue queue, int place)
{
    return 1U << (om_queue_at(queue, place) + 1) >> 1;
}

static unsigned playable_pieces(const struct sight *sight)
{
    return (sight->hold == JUST_FILLED ? 0 : bit_of_piece(sight->known, 0)) |
           (sight->hold == EMPTY ? 0 : bit_of_piece(sight->known, 1));
}

static bool can_fill_hold(const struct player *it, const struct sight *sight)
{
    return it->controls->holds && sight->hold == EMPTY &&
           sight->played + 1 < it->batch->queues.length;
}

static struct sight after_move(const struct player *it, const struct sight *sight, uint32_t move)
{
    const struct om_pc_node *node = &it->graph->nodes[sight->node];
    if (move == node->edge_count)
        return (struct sight){sight->known, sight->node,   sight->future,
                              JUST_FILLED,  sight->played, sight->shown};
    struct om_pc_edge edge = it->graph->edges[node->first_edge + move];
    int first = om_queue_first(sight->known);
    om_queue rest = om_queue_rest(sight->known);
    return (struct sight){edge.placement.piece == first ? rest
                                                        : om_queue_push(first, om_queue_rest(rest)),
                          edge.to,
                          sight->future,
                          sight->hold == EMPTY ? EMPTY : FILLED,
                          sight->played + 1,
                          sight->shown};
}

static struct decision decide(struct player *it, const struct sight *sight);

/* It may give any lower number instead of one that is not above `to_beat`. */
static uint32_t worth_of(struct player *it, const struct sight *sight, uint32_t to_beat)
{
    const struct om_future *future = &it->futures.items[sight->future];
    if (!it->graph->nodes[sight->node].empty)
        return om_leaves_saved(it->controls, om_stock_of(sight->known)) ? future->count
                                                                        : future->saving;
    if (!shows_more(it, sight))
        return decide(it, sight).worth;
    uint32_t at_most = future->count;
    for (int piece = 0; piece < OM_TETROMINOES && at_most > to_beat; piece++) {
        struct sight next = showing(it, *sight, piece);
        if (next.future)
            at_most -= it->futures.items[next.future].count - worth_of(it, &next, 0);
    }
    return at_most > to_beat ? at_most : 0;
}

static struct decision try_moves(struct player *it, const struct sight *sight, struct decision best)
{
    const struct om_pc_node *node = &it->graph->nodes[sight->node];
    const struct om_pc_edge *edges = it->graph->edges + node->first_edge;
    unsigned pieces = playable_pieces(sight);
    uint32_t all = it->futures.items[sight->future].count;
    for (uint32_t move = 0; move <= node->edge_count && best.worth < all; move++) {
        if (move < node->edge_count ? !(pieces >> edges[move].placement.piece & 1)
                                    : !can_fill_hold(it, sight))
            continue;
        struct sight next = after_move(it, sight, move);
        uint32_t worth = worth_of(it, &next, best.worth);
        if (worth > best.worth) {
            best.worth = worth;
            best.move = move;
        }
    }
    return best;
}

static struct decision decide(struct player *it, const struct sight *sight)
{
    om_queue known =
        sight->hold == FILLED ? om_canonical_queue(it->controls, sight->known) : sight->known;
    struct decision asked = {known, sight->node, sight->future, .hold = sight->hold};
    if (sight->played + UNKEPT_PIECES >= it->list->current.count)
        return try_moves(it, sight, asked);
    uint64_t place = (uint64_t)asked.node << 32 | asked.future << 2 | asked.hold;
    struct decision *entry = &it->table[om_hash(om_hash(place) + known) >> it->table_shift];
    if (entry->known == known && entry->node == asked.node && entry->future == asked.future &&
        entry->hold == asked.hold)
        return *entry;
    if (++it->steps % POLL_INTERVAL == 0)
        om_run_poll(it->run);
    return om_run_aborted(it->run) ? asked : (*entry = try_moves(it, sight, asked));
}

/* ---- Playing every queue ---- */

static omino_status finish(struct player *it, const struct sight *sight, size_t first, size_t end,
                           uint64_t signature)
{
    for (size_t i = first; i < end; i++) {
        om_queue queue = it->list->current.queue = it->batch->queues.items[i];
        om_stock left =
            om_stock_of(sight->known) + om_stock_of(queue >> OM_QUEUE_BITS * sight->shown);
        it->batch->clears[i] = om_leaves_saved(it->controls, left);
        if (it->batch->clears[i])
            OM_TRY(om_pc_list_add(it->list, signature));
    }
    om_run_advance(it->run, end - first);
    return OMINO_OK;
}

/* The queues from `first` up to `end` are those that have looked alike so far. */
static omino_status play(struct player *it, struct sight sight, size_t first, size_t end,
                         uint64_t signature)
{
    const struct om_queues *queues = &it->batch->queues;
    const struct om_pc_node *node = &it->graph->nodes[sight.node];
    if (!node->empty)
        return finish(it, &sight, first, end, signature);
    if (shows_more(it, &sight)) {
        for (size_t next; first < end && !om_run_aborted(it->run); first = next) {
            int piece = om_queue_at(queues->items[first], sight.shown);
            next = om_end_of_branch(queues, first, end, sight.shown);
            OM_TRY(play(it, showing(it, sight, piece), first, next, signature));
        }
        return OMINO_OK;
    }
    struct decision best = decide(it, &sight);
    if (!best.worth) {
        om_run_advance(it->run, end - first);
        return OMINO_OK;
    }
    sight = after_move(it, &sight, best.move);
    if (best.move < node->edge_count) {
        it->list->current.placements[sight.played - 1] =
            it->graph->edges[node->first_edge + best.move].placement;
        signature += om_hash(node->empty ^ it->graph->nodes[sight.node].empty);
    }
    return play(it, sight, first, end, signature);
}

omino_status om_pc_play_with_previews(const struct om_pc_batch *batch,
                                      const struct om_pc_graph *graph, int previews,
                                      struct om_pc_list *list, struct om_run *run)
{
    const struct om_controls *controls = &batch->problem->controls;
    int bits = OM_MIN(om_bit_length(graph->node_count) + TABLE_BITS_FOR_A_NODE, MOST_TABLE_BITS);
    struct player it = {batch,
                        controls,
                        graph,
                        previews,
                        list,
                        run,
                        .table = om_allocate((size_t)1 << bits, sizeof *it.table),
                        .table_shift = 64 - bits};
    omino_status status =
        it.table ? om_find_futures(&batch->queues, controls->saved, &it.futures, list->error)
                 : om_no_memory(list->error);
    if (status == OMINO_OK) {
        om_run_stage(run, "playing with previews", batch->queues.count);
        memset(batch->clears, 0, batch->queues.count * sizeof *batch->clears);
        struct sight start = {.node = graph->start,
                              .future = it.futures.first,
                              .hold = controls->starts_held ? FILLED : EMPTY};
        status = play(&it, start, 0, batch->queues.count, 0);
    }
    free(it.futures.items);
    free(it.table);
    return status;
}
