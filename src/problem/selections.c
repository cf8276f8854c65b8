/* A table from dynamic programming for the bounded knapsack has, for each piece and each room that
 * is left, the least price of the pieces from that one on. With so exact an estimate, a best-first
 * search through the pieces meets the selections in the order of their prices. Among equals it goes
 * deep first, so that each takes only one descent. */
#include "problem/selections.h"

#include "base/bits.h"
#include "base/memory.h"

enum { MOST_NODES = 1 << 22, SUMS_PER_STEP = 128 };

/* The copies of the pieces before `depth` are chosen. */
struct node {
    int64_t price; /* of its cheapest selection */
    int32_t parent, depth, room, copies;
};

struct om_selections {
    const omino_pieces *pieces;
    int room; /* the most area */
    struct choice {
        int least, most;
        int64_t *prices; /* of each number of copies */
    } * choices;
    int64_t *table;
    struct om_pool pool;
    struct node *nodes;
    int32_t *heap;
    size_t node_count, node_capacity, heap_count, heap_capacity;
};

static int most_copies(const omino_pieces *pieces, const int64_t *stock, int piece, int64_t room)
{
    return (int)OM_MIN(stock[piece], room / om_piece_size(pieces, piece));
}

uint64_t om_selections_steps(const omino_pieces *pieces, const int64_t *stock,
                             struct om_area_range area)
{
    uint64_t sums = 0;
    for (int piece = 0; piece < pieces->piece_count; piece++)
        sums += (uint64_t)(most_copies(pieces, stock, piece, area.most) + 2) * (area.most + 1);
    return 1 + sums / SUMS_PER_STEP;
}

static int64_t *rest_of(const struct om_selections *it, int piece, int room)
{
    return &it->table[(size_t)piece * (it->room + 1) + room];
}

/* The least price from a piece on, with so many copies of it; or INT64_MAX. */
static int64_t price_with(const struct om_selections *it, int piece, int room, int copies)
{
    room -= copies * om_piece_size(it->pieces, piece);
    int64_t rest = room < 0 ? INT64_MAX : *rest_of(it, piece + 1, room);
    return rest == INT64_MAX ? rest : rest + it->choices[piece].prices[copies];
}

static bool fill_table(struct om_selections *it, const int64_t *stock, int64_t slack)
{
    int count = it->pieces->piece_count;
    if (!OM_POOL_NEW(&it->pool, it->choices, count) ||
        !OM_POOL_NEW(&it->pool, it->table, (size_t)(count + 1) * (it->room + 1)))
        return false;
    for (int room = 0; room <= it->room; room++)
        *rest_of(it, count, room) = room <= slack ? 0 : INT64_MAX;
    for (int piece = count; piece-- > 0;) {
        struct choice *choice = &it->choices[piece];
        choice->most = most_copies(it->pieces, stock, piece, it->room);
        choice->least = (int)OM_MIN(om_least_count(it->pieces, piece), choice->most + 1);
        if (!OM_POOL_NEW(&it->pool, choice->prices, choice->most + 1))
            return false;
        for (int copies = choice->least; copies <= choice->most; copies++)
            choice->prices[copies] = om_price_of_copies(it->pieces, piece, copies);
        for (int room = 0; room <= it->room; room++) {
            int64_t least = INT64_MAX;
            for (int copies = choice->least; copies <= choice->most; copies++)
                least = OM_MIN(least, price_with(it, piece, room, copies));
            *rest_of(it, piece, room) = least;
        }
    }
    return true;
}

static bool comes_first(const struct om_selections *it, int32_t a, int32_t b)
{
    return it->nodes[a].price != it->nodes[b].price ? it->nodes[a].price < it->nodes[b].price
                                                    : a > b;
}

static void push(struct om_selections *it, struct node node)
{
    int32_t index = (int32_t)it->node_count++;
    size_t place = it->heap_count++;
    it->nodes[index] = node;
    for (; place && comes_first(it, index, it->heap[(place - 1) / 2]); place = (place - 1) / 2)
        it->heap[place] = it->heap[(place - 1) / 2];
    it->heap[place] = index;
}

static void pop(struct om_selections *it)
{
    int32_t last = it->heap[--it->heap_count];
    size_t place = 0;
    for (size_t child; (child = 2 * place + 1) < it->heap_count; place = child) {
        child +=
            child + 1 < it->heap_count && comes_first(it, it->heap[child + 1], it->heap[child]);
        if (!comes_first(it, it->heap[child], last))
            break;
        it->heap[place] = it->heap[child];
    }
    it->heap[place] = last;
}

static bool make_room(struct om_selections *it, size_t nodes)
{
    return it->node_count + nodes <= MOST_NODES &&
           OM_RESERVE(it->nodes, it->node_capacity, it->node_count + nodes) &&
           OM_RESERVE(it->heap, it->heap_capacity, it->heap_count + nodes);
}

struct om_selections *om_selections_new(const omino_pieces *pieces, const int64_t *stock,
                                        struct om_area_range area)
{
    struct om_selections *it = om_allocate(1, sizeof *it);
    if (!it)
        return NULL;
    *it = (struct om_selections){pieces, (int)area.most};
    if (!fill_table(it, stock, area.most - area.least) || !make_room(it, 1)) {
        om_selections_free(it);
        return NULL;
    }
    if (*rest_of(it, 0, it->room) != INT64_MAX)
        push(it, (struct node){*rest_of(it, 0, it->room), -1, 0, it->room});
    return it;
}

void om_selections_free(struct om_selections *selections)
{
    if (!selections)
        return;
    om_pool_release(&selections->pool);
    free(selections->nodes);
    free(selections->heap);
    free(selections);
}

int64_t om_next_price(const struct om_selections *selections)
{
    return selections->heap_count ? selections->nodes[selections->heap[0]].price : INT64_MAX;
}

int32_t om_take_selection(struct om_selections *selections, int64_t price_to_beat)
{
    struct om_selections *it = selections;
    for (;;) {
        int32_t index = it->heap[0];
        struct node node = it->nodes[index];
        if (node.depth == it->pieces->piece_count) {
            pop(it);
            return index;
        }
        const struct choice *choice = &it->choices[node.depth];
        if (!make_room(it, choice->most + 1))
            return -1;
        pop(it);
        int64_t before = node.price - *rest_of(it, node.depth, node.room);
        for (int copies = choice->least; copies <= choice->most; copies++) {
            int64_t rest = price_with(it, node.depth, node.room, copies);
            int room = node.room - copies * om_piece_size(it->pieces, node.depth);
            if (rest != INT64_MAX && before + rest < price_to_beat)
                push(it, (struct node){before + rest, index, node.depth + 1, room, copies});
        }
    }
}

void om_selection_copies(const struct om_selections *selections, int32_t number, int64_t *copies)
{
    for (const struct node *node = &selections->nodes[number]; node->depth;
         node = &selections->nodes[node->parent])
        copies[node->depth - 1] = node->copies;
}
