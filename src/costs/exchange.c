/* To share out the supplies among pieces that lie is a transportation problem. It is solved by
 * cancelling negative cycles, on a graph with a node for each supply of one piece. The arc from a
 * to b costs the least that some copy from a would lose by coming from b instead. Each supply also
 * has an arc from the store, and one to it if it has a copy spare. Without a negative cycle the
 * assignment is optimal. Supplies that count against different shared limits do not trade. */
#include "costs/exchange.h"

#include "base/bits.h"

enum { NO_ARC = INT32_MAX, NO_NODE = -1, ARCS_PER_STEP = 256 };

struct copy {
    int corner, shape;
    int next; /* from the same supply, or NO_NODE */
};

struct arc {
    int32_t cost;
    int copy;
};

/* The store is node `count`. */
struct market {
    struct om_cost_board *board;
    int count;
    int supplies[OM_MOST_TRADERS];
    int first_copy[OM_MOST_TRADERS];
    struct copy *copies;
    struct arc *arcs;
    int64_t distances[OM_MOST_TRADERS + 1];
    int parents[OM_MOST_TRADERS + 1];
    uint64_t work;
};

static struct arc *arc_of(const struct market *it, int from, int to)
{
    return &it->arcs[from * (it->count + 1) + to];
}

static void find_arcs(struct market *it, int from)
{
    const struct om_cost_problem *problem = it->board->problem;
    for (int to = 0; to < it->count; to++)
        arc_of(it, from, to)->cost = NO_ARC;
    for (int index = it->first_copy[from]; index != NO_NODE; index = it->copies[index].next) {
        struct copy copy = it->copies[index];
        int32_t now = om_cost_of(problem, copy.corner, copy.shape, it->supplies[from]);
        int color = problem->supplies[it->supplies[from]].color;
        for (int to = 0; to < it->count; to++) {
            if (to == from ||
                (problem->colors && problem->supplies[it->supplies[to]].color != color))
                continue;
            int32_t cost = om_cost_of(problem, copy.corner, copy.shape, it->supplies[to]) - now;
            if (cost < arc_of(it, from, to)->cost)
                *arc_of(it, from, to) = (struct arc){cost, index};
        }
        it->work += 8 * it->count;
    }
    int own_limit = problem->supplies[it->supplies[from]].limits[0];
    arc_of(it, from, it->count)->cost = it->board->spare[own_limit] > 0 ? 0 : NO_ARC;
}

/* Is the node on a cycle of parents? */
static bool closes_cycle(const struct market *it, int node)
{
    int at = it->parents[node];
    while (at != NO_NODE && at != node)
        at = it->parents[at];
    return at == node;
}

/* By Bellman and Ford's method: a cycle of parents is negative. Gives a node on one, or NO_NODE.
 * Any distances will do for a start, and the last ones are nearly right. */
static int find_negative_cycle(struct market *it)
{
    for (int node = 0; node <= it->count; node++)
        it->parents[node] = NO_NODE;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        it->work += (uint64_t)it->count * it->count;
        for (int from = 0; from <= it->count; from++)
            for (int to = 0; to <= it->count; to++) {
                int32_t cost = arc_of(it, from, to)->cost;
                if (cost == NO_ARC || it->distances[from] + cost >= it->distances[to])
                    continue;
                it->distances[to] = it->distances[from] + cost;
                it->parents[to] = from;
                if (closes_cycle(it, to))
                    return to;
                has_changed = true;
            }
    }
    return NO_NODE;
}

static void move_copy(struct market *it, int from, int to)
{
    int index = arc_of(it, from, to)->copy, *link = &it->first_copy[from];
    struct copy *copy = &it->copies[index];
    while (*link != index)
        link = &it->copies[*link].next;
    *link = copy->next;
    copy->next = it->first_copy[to];
    it->first_copy[to] = index;
    om_take_copy(it->board, it->supplies[from], -1);
    om_take_copy(it->board, it->supplies[to], 1);
    om_lay(it->board->problem, it->board->cover, copy->corner, copy->shape, it->supplies[to]);
}

static void cancel_cycle(struct market *it, int start)
{
    int node = start;
    do {
        if (node < it->count && it->parents[node] < it->count)
            move_copy(it, it->parents[node], node);
    } while ((node = it->parents[node]) != start);
    do {
        if (node < it->count)
            find_arcs(it, node);
    } while ((node = it->parents[node]) != start);
}

static bool goes_on(struct market *it)
{
    it->board->steps += 1 + it->work / ARCS_PER_STEP;
    it->work = 0;
    return om_board_goes_on(it->board);
}

static bool trade(struct market *it)
{
    if (!(it->arcs = om_allocate((size_t)(it->count + 1) * (it->count + 1), sizeof *it->arcs)))
        return false;
    for (int node = 0; node < it->count; node++)
        find_arcs(it, node);
    for (int node; goes_on(it) && (node = find_negative_cycle(it)) != NO_NODE;)
        cancel_cycle(it, node);
    free(it->arcs);
    return true;
}

/* Takes the supplies that trade with `first` out of `first_copy`, which lists each one's copies. */
static void open_market(struct market *it, int first, int *first_copy, bool *is_taken)
{
    const struct om_supply *supplies = it->board->problem->supplies;
    it->count = 0;
    for (int supply = first;
         supply < it->board->first_supply[supplies[first].piece + 1] && it->count < OM_MOST_TRADERS;
         supply++)
        if (!is_taken[supply] && supplies[supply].limits[1] == supplies[first].limits[1]) {
            is_taken[supply] = true;
            it->supplies[it->count] = supply;
            it->first_copy[it->count++] = first_copy[supply];
        }
}

bool om_exchange_supplies(struct om_cost_board *board)
{
    const struct om_cost_problem *problem = board->problem;
    struct om_pool pool = {0};
    struct market it = {board};
    int *first_copy;
    bool *is_taken;
    OM_POOL_NEW(&pool, it.copies, board->cells);
    OM_POOL_NEW(&pool, first_copy, problem->supply_count);
    OM_POOL_NEW(&pool, is_taken, problem->supply_count);
    bool has_memory = !pool.failed;
    for (int supply = 0; has_memory && supply < problem->supply_count; supply++)
        first_copy[supply] = NO_NODE;
    for (int cell = 0; has_memory && cell < board->cells; cell++) {
        struct om_laid laid = board->cover[cell];
        if (om_is_anchor(problem->pieces, laid)) {
            it.copies[cell] =
                (struct copy){om_corner_of(board, cell), laid.shape, first_copy[laid.supply]};
            first_copy[laid.supply] = cell;
        }
    }
    for (int supply = 0; has_memory && supply < problem->supply_count && goes_on(&it); supply++)
        if (!is_taken[supply]) {
            open_market(&it, supply, first_copy, is_taken);
            has_memory = trade(&it);
        }
    om_pool_release(&pool);
    return has_memory;
}
