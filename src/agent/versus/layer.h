/* One depth of the search: the moves that lead to it, and the nodes made of the best of them. */
#ifndef OM_AGENT_VERSUS_LAYER_H
#define OM_AGENT_VERSUS_LAYER_H

#include "agent/versus/terms.h"
#include "game/attack.h"

#include <stddef.h>

/* Waiting moves are sorted into buckets by value. One below the last bucket is never taken. */
enum { OM_BUCKETS = 768, OM_BUCKET_WIDTH = 16 };

#define OM_NO_INDEX UINT32_MAX

/* A placement that has been valued. Most never become a node, so it is small. */
struct om_move {
    int32_t value;
    uint32_t parent; /* a node of the layer before */
    struct om_pose placement;
    uint32_t link; /* the next move in its bucket, or a mark that it has a node */
};

/* The position after a move, made when that move is followed up. */
struct om_node {
    struct om_board board;
    uint64_t key; /* of the board, the streak and the spare piece */
    struct om_streak streak;
    uint8_t spare;                  /* the piece that can be played instead of the next */
    int32_t earned;                 /* by the placements on the way */
    uint32_t move;                  /* that made it, */
    uint32_t first;                 /* and the first move on the way to it, in layer 1 */
    uint32_t children, child_count; /* moves of the next layer */
    int32_t best_child;             /* its value; INT32_MIN if there is no move */
    bool is_kept;                   /* while the root changes */
};

/* Start from {0} and om_layer_clear(). */
struct om_layer {
    struct om_move *moves;
    struct om_node *nodes;
    size_t move_count, move_capacity, node_count, node_capacity;
    int32_t best; /* among the values of the moves */

    /* The first `queued` moves wait in lists by how far they are below `top`. */
    size_t queued;
    int32_t top;
    int first_bucket;
    uint32_t buckets[OM_BUCKETS];

    uint32_t *table; /* the nodes by key */
    size_t table_size, table_capacity;
};

void om_layer_free(struct om_layer *layer);
void om_layer_clear(struct om_layer *layer);

/* To be called after moves or nodes have been taken out. Every move without a node waits again. */
void om_layer_refresh(struct om_layer *layer);

/* Takes one of the best waiting moves, to within a bucket; OM_NO_INDEX if there is none. */
uint32_t om_layer_take(struct om_layer *layer);

/* Makes room for `count` more nodes. False when memory runs out. */
bool om_layer_reserve(struct om_layer *layer, size_t count);

/* Keeps nodes[node_count], unless the same position has been reached with as much earned. */
void om_layer_admit(struct om_layer *layer);

uint64_t om_node_key(const struct om_node *node);

#endif
