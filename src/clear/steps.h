/* How to play a layout with its queue. */
#ifndef OM_CLEAR_STEPS_H
#define OM_CLEAR_STEPS_H

#include "clear/layout.h"
#include "game/keys.h"

struct om_pc_step {
    struct om_board board;    /* before it */
    struct om_pose placement; /* with the best spin that keys can give a tuck */
    bool is_straight;         /* a hard drop does it */
    bool holds;               /* it starts with a hold, */
    int stowed;               /* which puts this piece away; OM_NO_PIECE past the queue's end */
    int lines;                /* that it clears */
};

/* The layout has a queue. */
void om_list_steps(const struct om_controls *controls, const struct om_pc_layout *layout,
                   struct om_pc_step steps[OM_MAX_LAID]);

/* The fewest, from the spawn on and without the hold. */
void om_find_step_keys(const struct om_setup *setup, const struct om_pc_step *step,
                       struct om_keys *keys);

#endif
