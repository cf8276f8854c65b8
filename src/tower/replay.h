/* Looking at a tower: its rocks one by one, and its top after any number of them. */
#ifndef OM_TOWER_REPLAY_H
#define OM_TOWER_REPLAY_H

#include "tower/tower.h"

/* `chamber` is as the rock left it. Return false to stop. */
typedef bool om_landing_fn(const struct om_chamber *chamber, const struct om_place *rock,
                           void *context);

/* Drops the first `rocks` again. Jets are numbered as they were given. `goal`, such as "trace", is
 * what a message says there is none of. */
omino_status om_tower_replay(const omino_tower *tower, int64_t rocks, const char *goal,
                             om_landing_fn *landed, void *context, struct om_run *run,
                             omino_error *error);

struct om_tower_top {
    uint64_t *rows; /* from the top down; the caller's */
    int count;      /* going in, the most that are wanted */
    bool on_floor;  /* the last row lies on the floor */
};

/* For a count whose height om_tower_height() has given. */
omino_status om_tower_top(omino_tower *tower, const struct om_natural *rocks, struct om_run *run,
                          struct om_tower_top *top, omino_error *error);

#endif
