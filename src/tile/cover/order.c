/* The cells are peeled from the leaves of a spanning forest to its roots. So those not yet reached
 * stay connected, and can take up any hole that is pushed into them. Prim's algorithm builds the
 * forest from the sides that admit the most fluxes, which are the likeliest to carry whatever a
 * finished subtree leaves over.
 *
 * In a block with fences, every cell beside a fence is a root. Those wait for a larger block, and
 * so do the paths that link two of them, which keeps the waiting cells connected too. */
#include "tile/cover/order.h"

#include "base/union_find.h"

enum { RANKS = OM_MAX_MODULUS + 1, RIM = 2, NO_NODE = -1 };

/* A side from a node to a cell, in the queue of its rank. */
struct om_order_link {
    int cell, from, next;
};

/* Nodes are numbered like order->cells. */
struct om_order_node {
    int parent;
    bool waits;
};

struct forest {
    struct om_order *order;
    const struct om_tile_board *board;
    const struct om_catalog *catalog;
    struct om_rectangle area;
    int *node_at; /* by position in the area; NULL if the block has no fences */
    int head[RANKS], tail[RANKS], link_count;
    unsigned filled_ranks;
    bool failed;
};

static inline int *node_slot(const struct forest *forest, int cell)
{
    struct om_rectangle area = forest->area;
    int x = om_column_of(forest->board, cell), y = om_row_of(forest->board, cell);
    return &forest->node_at[(y - area.top) * (area.right - area.left) + x - area.left];
}

OM_ALWAYS_INLINE void add_links(struct forest *forest, int cell, int node)
{
    const struct om_tile_board *board = forest->board;
    struct om_order_link *links = forest->order->links;
    uint64_t traits = om_traits_of(board->flux.tables, om_options_at(board, cell));
    for (int side = 0; side < OM_SIDES; side++) {
        int next = cell + board->side_offsets[side];
        int state = board->cells[next].flags & (OM_PENDING | OM_LOCKED | OM_MARKED);
        if (!((state == OM_PENDING) & om_crosses(traits, side)))
            continue;
        int rank = om_bit_count(om_rises_in(traits, side)), link = forest->link_count++;
        links[link] = (struct om_order_link){next, node, 0};
        if (forest->filled_ranks >> rank & 1)
            links[forest->tail[rank]].next = link;
        else
            forest->head[rank] = link;
        forest->tail[rank] = link;
        forest->filled_ranks |= 1U << rank;
    }
}

OM_ALWAYS_INLINE void add_node(struct forest *forest, int cell, int parent, bool waits)
{
    struct om_order *order = forest->order;
    int node = (int)order->count;
    if (!OM_RESERVE(order->cells, order->capacity, node + 1) ||
        !OM_RESERVE(order->links, order->link_capacity, forest->link_count + OM_SIDES) ||
        (forest->node_at && (!OM_RESERVE(order->nodes, order->node_capacity, node + 1) ||
                             !OM_RESERVE(order->trees, order->tree_capacity, node + 1)))) {
        forest->failed = true;
        return;
    }
    order->cells[order->count++] = cell;
    forest->board->cells[cell].flags |= OM_MARKED;
    if (forest->node_at) {
        order->trees[node] = parent == NO_NODE ? node : order->trees[parent];
        order->nodes[node] = (struct om_order_node){parent, waits};
        *node_slot(forest, cell) = node;
    }
    add_links(forest, cell, node);
}

static void link_trees(struct om_order *order, int a, int b)
{
    struct om_order_node *nodes = order->nodes;
    if (!om_unite(order->trees, a, b))
        return;
    for (; a != NO_NODE && !nodes[a].waits; a = nodes[a].parent)
        nodes[a].waits = true;
    for (; b != NO_NODE && !nodes[b].waits; b = nodes[b].parent)
        nodes[b].waits = true;
}

OM_ALWAYS_INLINE void grow(struct forest *forest, bool from_rim)
{
    while (forest->filled_ranks && !forest->failed) {
        int rank = om_bit_length(forest->filled_ranks) - 1;
        struct om_order_link link = forest->order->links[forest->head[rank]];
        forest->head[rank] = link.next;
        forest->filled_ranks ^= (unsigned)!link.next << rank;
        if (!(forest->board->cells[link.cell].flags & OM_MARKED))
            add_node(forest, link.cell, link.from, false);
        else if (from_rim)
            link_trees(forest->order, link.from, *node_slot(forest, link.cell));
    }
    forest->link_count = 0;
}

static inline bool is_unclaimed(const struct om_tile_board *board, int cell)
{
    return (board->cells[cell].flags & (OM_PENDING | OM_LOCKED | OM_MARKED)) == OM_PENDING;
}

static bool is_beside_lock(const struct om_tile_board *board, int cell)
{
    for (int side = 0; side < OM_SIDES; side++) {
        int flags = board->cells[cell + board->side_offsets[side]].flags;
        if (flags & OM_LOCKED && flags & OM_TARGET)
            return true;
    }
    return false;
}

OM_ALWAYS_INLINE void plant_rim(struct forest *forest)
{
    const struct om_tile_board *board = forest->board;
    struct om_rectangle area = forest->area;
    struct om_rectangle inner = {area.left ? area.left + RIM : 0, area.top ? area.top + RIM : 0,
                                 area.right < board->width ? area.right - RIM : area.right,
                                 area.bottom < board->height ? area.bottom - RIM : area.bottom};
    int depth = RIM + board->margin; /* locked pieces reach this far in */
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++) {
            if (y >= area.top + depth && y < area.bottom - depth && x == area.left + depth)
                x = OM_MAX(x, area.right - depth);
            int cell = om_cell_at(board, x, y);
            bool on_rim = x < inner.left || x >= inner.right || y < inner.top || y >= inner.bottom;
            if (is_unclaimed(board, cell) && (on_rim || is_beside_lock(board, cell)))
                add_node(forest, cell, NO_NODE, true);
        }
}

OM_ALWAYS_INLINE void build_forest(struct forest *forest, struct om_dimensions dimensions)
{
    (void)dimensions;
    if (forest->node_at) {
        plant_rim(forest);
        grow(forest, true);
    }
    OM_FOR_EACH_CELL (cell, forest->board, forest->area)
        if (is_unclaimed(forest->board, cell)) {
            add_node(forest, cell, NO_NODE, false);
            grow(forest, false);
        }
}

OM_DEFINE_TUNED(tuned_build, build_forest, struct forest);

bool om_order_block(struct om_order *order, const struct om_block *block)
{
    const struct om_tile_board *board = block->board;
    struct om_rectangle area = block->area;
    struct forest forest = {order, board, board->catalog, area};
    if (block->count > 1) {
        size_t cells = (size_t)(area.right - area.left) * (area.bottom - area.top);
        if (!(forest.node_at = om_allocate(cells, sizeof *forest.node_at)))
            return false;
    }
    order->count = 0;
    tuned_build[board->tuning](&forest);
    size_t kept = 0;
    for (size_t node = 0; node < order->count; node++) {
        board->cells[order->cells[node]].flags &= ~OM_MARKED;
        order->cells[kept] = order->cells[node];
        kept += !forest.node_at || !order->nodes[node].waits;
    }
    order->count = kept;
    free(forest.node_at);
    return !forest.failed;
}

void om_order_release(struct om_order *order)
{
    free(order->cells);
    free(order->links);
    free(order->nodes);
    free(order->trees);
}
