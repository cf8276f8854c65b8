/* Every order in which real moves can build a layout, as a graph. Its stages are the sets of pieces
 * that lie, and a link lays one more. */
#ifndef OM_CLEAR_ORDERS_H
#define OM_CLEAR_ORDERS_H

#include "clear/layout.h"

struct om_link {
    uint32_t from, to;
    struct om_pose placement;
    uint8_t laid, alike; /* how many pieces lie after it: in all, and of its kind */
    bool is_straight;    /* a hard drop does it */
};

/* Stage 0 has no piece, and the last has all. The links are sorted by `from`, which is below `to`,
 * and each is part of a whole order. So a layout that cannot be built has none. */
struct om_orders {
    struct om_link *links;
    size_t link_count, stage_count;
};

/* False if memory runs out. Release `orders->links` with free(), also then. */
bool om_find_orders(const struct om_controls *controls, const struct om_pc_layout *layout,
                    struct om_orders *orders);

/* Rewrites a layout as `queue`, which can build it, does so with the fewest tucks and spins. False
 * if memory runs out. */
bool om_choose_order(const struct om_controls *controls, const struct om_orders *orders,
                     om_queue queue, struct om_pc_layout *layout);

#endif
