/* The search for another way to lay a few pieces on the same cells. */
#ifndef OM_TILE_MIX_LAYOUT_H
#define OM_TILE_MIX_LAYOUT_H

#include "tile/mix/site.h"

enum { OM_MOST_LAID = 64 };

struct om_layout {
    int count;
    struct om_placement pieces[OM_MOST_LAID];
};

/* The hole that a window leaves. */
struct om_opening {
    int left, top;           /* of a frame. No piece touches its border */
    struct om_layout lifted; /* from the site's cells, but not yet from its joints and spread */
    float allowance;         /* by how much a new layout may cost more */
    float looks;             /* the weight of joints and contacts */
    const struct om_placement *first; /* a piece to start from, if it fits; or NULL */
    int steps;                        /* it adds those that it takes */
    bool is_cut_short;                /* on return: there were more layouts than it could try */
};

/* Puts the pieces back, or others in their place. */
void om_fill_opening(struct om_site *site, struct om_opening *opening);

#endif
