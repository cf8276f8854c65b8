/* The state of the augmenting search: its nodes, their queue, and the states that it has seen. */
#ifndef OM_TILE_COVER_SEARCH_STATE_H
#define OM_TILE_COVER_SEARCH_STATE_H

#include "tile/cover/search.h"

#include <string.h>

enum { BUCKETS = 2048, NO_NODE = -1, LEAST_SEEN_BITS = 9 };

/* The loops are compiled for each. */
enum manner { COVERS, TRADES, IS_GUIDED };

struct kernel {
    int words, size; /* as in om_dimensions */
    enum manner manner;
};

/* What a move changes is a sum over the cells that it covers and the pieces that it lifts. */
typedef uint32_t change __attribute__((vector_size(16)));
enum {
    KEY,   /* the state's hash */
    HOLES, /* due cells that are bare, and not given up */
    LOSS,  /* the errors made, less those removed */
    VISITS /* how often the search has had a hole on those cells; in the upper half, their outlooks
            */
};

struct node {
    int parent, next_in_bucket;
    int cell;        /* the hole that its move settled */
    int holes_at;    /* where hole_lists has its holes, once it has been taken from the queue */
    uint32_t key;    /* a hash of the holes and of the spare cells used */
    uint16_t option; /* OM_BARE gives the hole up */
    uint16_t depth, hole_count;
    int16_t loss;
    uint16_t priority; /* without the visits, which keep rising */
};

/* A piece around the hole, found by the position of its anchor. */
struct victim {
    change lifting;
    uint32_t valued_in, lifted_by; /* stamps */
};

struct om_augmenter {
    struct om_tile_board *board;
    const struct om_catalog *catalog;
    struct om_pool pool;

    struct om_block *block;
    struct om_search_rules rules;
    int64_t *stock;
    int start, most_holes, most_loss, hole_weight, loss_weight;
    uint32_t salt, stamp;
    int accepted;     /* the node that ends the best chain so far, or 0 */
    int equal_chains; /* how many were as good */
    bool gained;

    struct node *nodes;
    int *hole_lists, *route, *lifted;
    size_t node_count, node_capacity, hole_count, hole_capacity;
    size_t route_capacity, lifted_count, lifted_capacity;
    int current; /* the node whose chain the flags show */

    int head[BUCKETS], tail[BUCKETS], lowest_bucket, highest_bucket;
    uint32_t *seen;
    size_t seen_capacity;
    int seen_bits;

    uint64_t *usable;
    change *covering; /* for each near cell */
    int *victim_of, *victim_at_near, *victim_of_option;
    struct victim *victims;
    int victim_count;
};

/* ---- The queue, and the states seen ---- */

OM_ALWAYS_INLINE void enqueue(struct om_augmenter *search, int node, int priority)
{
    int bucket = OM_MIN(priority, BUCKETS - 1);
    search->nodes[node].next_in_bucket = 0;
    int *link = search->head[bucket] ? &search->nodes[search->tail[bucket]].next_in_bucket
                                     : &search->head[bucket];
    *link = search->tail[bucket] = node;
    search->lowest_bucket = OM_MIN(search->lowest_bucket, bucket);
    search->highest_bucket = OM_MAX(search->highest_bucket, bucket);
}

/* 0 if the queue is empty. */
OM_ALWAYS_INLINE int dequeue(struct om_augmenter *search)
{
    for (; search->lowest_bucket <= search->highest_bucket; search->lowest_bucket++) {
        int node = search->head[search->lowest_bucket];
        if (node) {
            search->head[search->lowest_bucket] = search->nodes[node].next_in_bucket;
            return node;
        }
    }
    return 0;
}

/* The table keeps the last key in each slot. A state that it forgets is only searched twice. */
OM_ALWAYS_INLINE uint32_t *seen_slot(const struct om_augmenter *search, uint32_t key)
{
    return &search->seen[key * 0x9e3779b1U >> (32 - search->seen_bits)];
}

OM_ALWAYS_INLINE uint32_t state_key(uint32_t key, int loss)
{
    return key + (uint32_t)loss * 0x85ebca6bU;
}

static inline bool size_seen_table(struct om_augmenter *search, int bits)
{
    if (!OM_RESERVE(search->seen, search->seen_capacity, (size_t)1 << bits))
        return false;
    search->seen_bits = bits;
    memset(search->seen, 0, sizeof *search->seen << bits);
    for (size_t i = 0; i < search->node_count; i++) {
        uint32_t key = state_key(search->nodes[i].key, search->nodes[i].loss);
        *seen_slot(search, key) = key;
    }
    return true;
}

/* Makes room for the children of a node, and for the chain that leads to one of them. */
OM_ALWAYS_INLINE bool make_room(struct om_augmenter *search, int depth)
{
    size_t nodes = search->node_count + search->catalog->option_count + 1;
    return OM_RESERVE(search->nodes, search->node_capacity, nodes) &&
           OM_RESERVE(search->route, search->route_capacity, depth + 2) &&
           OM_RESERVE(search->lifted, search->lifted_capacity,
                      (size_t)(depth + 2) * (search->catalog->largest + 1)) &&
           (4 * search->node_count >> search->seen_bits == 0 ||
            size_seen_table(search, search->seen_bits + 2));
}

#endif
