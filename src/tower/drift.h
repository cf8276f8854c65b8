/* What a run of jets does to a rock that meets nothing but the chamber's walls. */
#ifndef OM_TOWER_DRIFT_H
#define OM_TOWER_DRIFT_H

#include "base/bits.h"

#include <stdbool.h>

/* The path without walls, in columns to the right of its start. All zeros is a run of no jets. */
struct om_drift {
    int32_t end, least, most;
    int32_t right_swing, left_swing; /* the farthest that it moves between any two moments */
};

static inline struct om_drift om_drift_join(struct om_drift first, struct om_drift then)
{
    int32_t least = first.end + then.least, most = first.end + then.most;
    return (struct om_drift){
        first.end + then.end, OM_MIN(first.least, least), OM_MAX(first.most, most),
        OM_MAX(OM_MAX(first.right_swing, then.right_swing), most - first.least),
        OM_MAX(OM_MAX(first.left_swing, then.left_swing), first.most - least)};
}

/* Of the lowest `count` bits of `jets`. */
static inline struct om_drift om_drift_of(uint64_t jets, int count)
{
    const struct om_drift pushes[] = {{-1, -1, 0, 0, 1}, {1, 0, 1, 1, 0}};
    struct om_drift drift = {0};
    for (int i = 0; i < count; i++)
        drift = om_drift_join(drift, pushes[jets >> i & 1]);
    return drift;
}

/* The same between walls, in columns of the chamber. */
struct om_path {
    int end, least, most;
};

/* From column `x`, held to columns 0 to `last`. False if both walls block a push.
 *
 * One wall only swallows the pushes that would pass it. So the rock is where it would be without
 * the wall, or as far from the wall as the free path has swung back, whichever is farther. */
static inline bool om_drift_between_walls(struct om_drift drift, int x, int last,
                                          struct om_path *path)
{
    *path = (struct om_path){drift.end + OM_MAX(x, -drift.least), OM_MAX(x + drift.least, 0),
                             OM_MAX(x + drift.most, drift.right_swing)};
    if (path->most <= last)
        return true;
    *path = (struct om_path){drift.end + OM_MIN(x, last - drift.most),
                             OM_MIN(x + drift.least, last - drift.left_swing), last};
    return path->least >= 0;
}

#endif
