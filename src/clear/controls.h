/* What a player may do with a queue, and what must be left of it. */
#ifndef OM_CLEAR_CONTROLS_H
#define OM_CLEAR_CONTROLS_H

#include "clear/pattern.h"
#include "game/rules.h"

#include <assert.h>

/* How many there are of each piece, in a byte each. */
typedef uint64_t om_stock;

static inline om_stock om_one_of(int piece)
{
    return UINT64_C(1) << 8 * piece;
}

static inline int om_stock_count(om_stock stock, int piece)
{
    return (int)(stock >> 8 * piece & 0xff);
}

static inline int om_stock_size(om_stock stock)
{
    return (int)(stock * UINT64_C(0x0101010101010101) >> 56);
}

static inline om_stock om_stock_of(om_queue queue)
{
    om_stock pieces = 0;
    for (; queue; queue = om_queue_rest(queue))
        pieces += om_one_of(om_queue_first(queue));
    return pieces;
}

struct om_controls {
    const struct om_setup *setup; /* borrowed */
    bool holds;                   /* so either of a queue's first two pieces may be played */
    bool starts_held;             /* the first of them is on hold already */
    bool hard_drop;               /* only straight drops, without tucks and spins */
    om_stock saved;               /* one piece that must be left in the end, or none */
};

static inline bool om_leaves_saved(const struct om_controls *controls, om_stock left)
{
    return !controls->saved || left & 0xff * controls->saved;
}

/* A placement, and what it leaves of the queue. */
struct om_pc_move {
    struct om_pose placement;
    om_queue rest;
};

/* The pieces that game/hold.h lets one play next, as moves without a place yet. Gives how many. */
static inline int om_list_choices(const struct om_controls *controls, om_queue queue,
                                  struct om_pc_move choices[2])
{
    assert(queue);
    int first = om_queue_first(queue);
    om_queue rest = om_queue_rest(queue);
    choices[0] = (struct om_pc_move){{.piece = first}, rest};
    if (!controls->holds || !rest || om_queue_first(rest) == first)
        return 1;
    choices[1] = (struct om_pc_move){{.piece = om_queue_first(rest)},
                                     om_queue_push(first, om_queue_rest(rest))};
    return 2;
}

/* Which of the first two pieces is on hold makes no difference. */
static inline om_queue om_canonical_queue(const struct om_controls *controls, om_queue queue)
{
    struct om_pc_move choices[2];
    if (!queue || om_list_choices(controls, queue, choices) == 1)
        return queue;
    return OM_MIN(queue, om_queue_push(choices[1].placement.piece, choices[1].rest));
}

/* Does a placement have nothing above it? */
static inline bool om_is_straight_drop(const struct om_setup *setup, const struct om_board *board,
                                       struct om_pose placement)
{
    return placement.y ==
           om_board_landing(board, om_form_of(&setup->forms, placement), placement.x);
}

#endif
