/* How many copies of each kind a mixed cover should have. */
#ifndef OM_TILE_MIX_SHARES_H
#define OM_TILE_MIX_SHARES_H

#include "base/random.h"
#include "shape/pieces.h"

/* One kind's claim on an area. */
struct om_share {
    int64_t least, most; /* copies; `most` may be OM_UNLIMITED */
    int size;            /* of a copy */
    double luck;         /* from 0 to 1: it decides who gets the odd copies */
    int64_t copies;      /* the result */
};

struct om_share om_share_of(const struct om_kind *kind, int size, struct om_random *random);

/* If some have no limit, all get like numbers; else numbers in proportion to their limits. Each
 * stays within its counts, which must allow the area. Copies of size 1 add up to it exactly. */
void om_share_area(struct om_share *shares, int count, int64_t area);

#endif
