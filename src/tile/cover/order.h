/* The order in which a peel reaches the pending cells of a block. */
#ifndef OM_TILE_COVER_ORDER_H
#define OM_TILE_COVER_ORDER_H

#include "tile/blocks.h"

/* Scratch, and the result. Start from {0}. */
struct om_order {
    int *cells; /* to be peeled from the last to the first */
    size_t count, capacity;

    struct om_order_link *links;
    size_t link_capacity;
    struct om_order_node *nodes;
    int *node_at; /* each marked place of the area */
    int *trees;   /* a union-find over the roots */
    size_t node_capacity, place_capacity, tree_capacity;
};

/* Leaves out the cells that must wait for a larger block. False when memory runs out. */
bool om_order_block(struct om_order *order, const struct om_block *block);

void om_order_release(struct om_order *order);

#endif
