/* The cells are peeled from the leaves of a spanning forest to its roots. So those not yet reached
 * stay connected, and can take up any hole that is pushed into them. Prim's algorithm builds the
 * forest from the sides that admit the most fluxes, which are the likeliest to carry whatever a
 * finished subtree leaves over.
 *
 * In a block with fences, every cell beside a fence is a root. Those wait for a larger block, and
 * so do the paths that link two of them, which keeps the waiting cells connected too. */
#include "tile/cover/order.h"

#include "base/union_find.h"

enum { RANKS = OM_MAX_MODULUS, RIM = 2, NO_NODE = -1 };
enum { STATE = OM_PENDING | OM_LOCKED | OM_MARKED };

/* A side from a node to a cell, in the queue of its rank. */
struct om_order_link {
    int from, side, next;
};

/* Nodes are numbered like order->cells. */
struct om_order_node {
    int parent;
    int place; /* in the block's area */
    int tree;  /* a root of its tree, or of one that is linked to it */
};

struct forest {
    struct om_order *order;
    const struct om_tile_board *board;
    const struct om_catalog *catalog;
    struct om_rectangle area;
    bool has_fences;
    int place_offsets[OM_SIDES];
    int head[RANKS], tail[RANKS], link_count;
    unsigned filled_ranks;
    size_t grown; /* the nodes before this one have had their sides looked at */
    bool failed;
};

/* For as many nodes and links as one cell has sides. */
OM_ALWAYS_INLINE bool make_room(struct forest *forest)
{
    struct om_order *order = forest->order;
    size_t nodes = order->count + OM_SIDES;
    forest->failed |=
        !OM_RESERVE(order->cells, order->capacity, nodes) ||
        !OM_RESERVE(order->links, order->link_capacity, forest->link_count + OM_SIDES) ||
        (forest->has_fences && !OM_RESERVE(order->nodes, order->node_capacity, nodes));
    return !forest->failed;
}

static inline bool is_unclaimed(const struct om_tile_board *board, int cell)
{
    return (board->cells[cell].flags & STATE) == OM_PENDING;
}

OM_ALWAYS_INLINE void add_root(struct forest *forest, int cell, int place)
{
    struct om_order *order = forest->order;
    if (!make_room(forest))
        return;
    if (place != NO_NODE) {
        order->nodes[order->count] = (struct om_order_node){NO_NODE, place, (int)order->count};
        order->node_at[place] = (int)order->count;
    }
    order->cells[order->count++] = cell;
    forest->board->cells[cell].flags |= OM_MARKED;
}

OM_ALWAYS_INLINE void add_child(struct forest *forest, int node, int side, bool from_rim)
{
    struct om_order *order = forest->order;
    int child = (int)order->count++, cell = order->cells[node] + forest->board->side_offsets[side];
    __builtin_prefetch(om_options_at(forest->board, cell));
    order->cells[child] = cell;
    if (from_rim) {
        int place = order->nodes[node].place + forest->place_offsets[side];
        order->nodes[child] =
            (struct om_order_node){node, place, order->trees[order->nodes[node].tree]};
        order->node_at[place] = child;
    }
    forest->board->cells[cell].flags |= OM_MARKED;
}

/* A node that waits has no parent. */
static void make_path_wait(struct om_order *order, int node)
{
    while (order->nodes[node].parent != NO_NODE) {
        int parent = order->nodes[node].parent;
        order->nodes[node].parent = NO_NODE;
        node = parent;
    }
}

static void link_trees(struct om_order *order, int a, int b)
{
    if (!om_unite(order->trees, order->nodes[a].tree, order->nodes[b].tree))
        return;
    make_path_wait(order, a);
    make_path_wait(order, b);
}

/* For sides with a node beyond. Most lie within one tree, which is worth finding out without a
 * branch. */
OM_ALWAYS_INLINE void link_trees_at(struct forest *forest, int node, unsigned sides)
{
    struct om_order *order = forest->order;
    const int *node_at = &order->node_at[order->nodes[node].place];
    unsigned foreign = 0;
#pragma GCC unroll 4
    for (int side = 0; side < OM_SIDES; side++) {
        int other = node_at[forest->place_offsets[side] & -(int)(sides >> side & 1)];
        foreign |= (unsigned)(order->nodes[other].tree != order->nodes[node].tree) << side;
    }
    for (; foreign; foreign &= foreign - 1)
        link_trees(order, node, node_at[forest->place_offsets[om_lowest_bit(foreign)]]);
}

OM_ALWAYS_INLINE void queue_link(struct forest *forest, int node, int side, int rank)
{
    struct om_order_link *links = forest->order->links;
    int link = forest->link_count++;
    links[link] = (struct om_order_link){node, side, 0};
    *(forest->filled_ranks >> rank & 1 ? &links[forest->tail[rank]].next : &forest->head[rank]) =
        link;
    forest->tail[rank] = link;
    forest->filled_ranks |= 1U << rank;
}

/* A bit for each of four bytes that is 0. */
OM_ALWAYS_INLINE unsigned zero_bytes(uint32_t bytes)
{
    uint32_t highs = ~(((bytes & 0x7f7f7f7fU) + 0x7f7f7f7fU) | bytes) & 0x80808080U;
    return (highs >> 7) * 0x10204080U >> 28;
}

/* No side beats one that admits every flux, so those need no queue. */
OM_ALWAYS_INLINE void look_at_sides(struct forest *forest, int node, bool from_rim)
{
    const uint32_t each = 0x01010101;
    const struct om_tile_board *board = forest->board;
    int cell = forest->order->cells[node];
    uint64_t traits = om_traits_of(board->flux.tables, om_options_at(board, cell));
    uint32_t states = 0;
#pragma GCC unroll 4
    for (int side = 0; side < OM_SIDES; side++)
        states |= (uint32_t)board->cells[cell + board->side_offsets[side]].flags << 8 * side;
    states &= each * STATE;
    unsigned crossed = traits >> OM_CROSSING_TRAITS & 15;
    unsigned wide =
        crossed & zero_bytes((uint32_t)traits ^ each * ((1U << board->flux.modulus) - 1));
    unsigned unclaimed = crossed & zero_bytes(states ^ each * OM_PENDING);
    if (from_rim)
        link_trees_at(forest, node, wide & zero_bytes(states ^ each * (OM_PENDING | OM_MARKED)));
    for (unsigned sides = unclaimed & wide; sides; sides &= sides - 1)
        add_child(forest, node, om_lowest_bit(sides), from_rim);
    for (unsigned sides = unclaimed & ~wide; sides; sides &= sides - 1)
        queue_link(forest, node, om_lowest_bit(sides),
                   om_bit_count(om_rises_in(traits, om_lowest_bit(sides))));
}

OM_ALWAYS_INLINE void follow_best_link(struct forest *forest, bool from_rim)
{
    const struct om_tile_board *board = forest->board;
    int rank = om_bit_length(forest->filled_ranks) - 1;
    struct om_order_link link = forest->order->links[forest->head[rank]];
    forest->head[rank] = link.next;
    forest->filled_ranks ^= (unsigned)!link.next << rank;
    if (is_unclaimed(board, forest->order->cells[link.from] + board->side_offsets[link.side]))
        add_child(forest, link.from, link.side, from_rim);
    else if (from_rim)
        link_trees_at(forest, link.from, 1U << link.side);
}

OM_ALWAYS_INLINE void grow(struct forest *forest, bool from_rim)
{
    while (make_room(forest))
        if (forest->grown < forest->order->count)
            look_at_sides(forest, (int)forest->grown++, from_rim);
        else if (forest->filled_ranks)
            follow_best_link(forest, from_rim);
        else
            break;
    forest->link_count = 0;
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
                add_root(forest, cell, (y - area.top) * (area.right - area.left) + x - area.left);
        }
}

OM_ALWAYS_INLINE void grow_from_rim(struct forest *forest)
{
    struct om_order *order = forest->order;
    plant_rim(forest);
    forest->failed |= !OM_RESERVE(order->trees, order->tree_capacity, order->count);
    for (size_t root = 0; root < order->count && !forest->failed; root++)
        order->trees[root] = (int)root;
    grow(forest, true);
}

OM_ALWAYS_INLINE void build_forest(struct forest *forest, struct om_dimensions dimensions)
{
    (void)dimensions;
    struct om_order *order = forest->order;
    const struct om_tile_board *board = forest->board;
    if (forest->has_fences)
        grow_from_rim(forest);
    size_t from_rim = order->count, kept = 0;
    forest->has_fences = false;
    struct om_tile_cell mask = {.flags = STATE}, unclaimed = {.flags = OM_PENDING};
    OM_FOR_EACH_CELL_LIKE (cell, board, forest->area, mask, unclaimed) {
        add_root(forest, cell, NO_NODE);
        grow(forest, false);
    }
    for (size_t node = 0; node < order->count; node++) {
        board->cells[order->cells[node]].flags &= ~OM_MARKED;
        order->cells[kept] = order->cells[node];
        kept += node >= from_rim || order->nodes[node].parent != NO_NODE;
    }
    order->count = kept;
}

OM_DEFINE_TUNED(tuned_build, build_forest, struct forest);

bool om_order_block(struct om_order *order, const struct om_block *block)
{
    const struct om_tile_board *board = block->board;
    struct om_rectangle area = block->area;
    int width = area.right - area.left;
    struct forest forest = {
        order, board, board->catalog, area, block->count > 1, {1, -1, width, -width}};
    size_t places = (size_t)width * (area.bottom - area.top);
    if (forest.has_fences && !OM_RESERVE(order->node_at, order->place_capacity, places))
        return false;
    order->count = 0;
    tuned_build[board->tuning](&forest);
    return !forest.failed;
}

void om_order_release(struct om_order *order)
{
    free(order->cells);
    free(order->links);
    free(order->nodes);
    free(order->node_at);
    free(order->trees);
}
