/* A bound past the linear relaxation, by rounds of parity cuts. */
#ifndef OM_TILE_BOUND_CUTTING_H
#define OM_TILE_BOUND_CUTTING_H

#include "tile/bound/groups.h"

struct om_cutting {
    const struct om_groups *groups;
    const int32_t *duals;   /* those of duals.h */
    int64_t enough;         /* a block ends when it has gained so much */
    _Atomic int64_t *gains; /* for each group: what is proved beyond its duals; zeros at first */
};

/* Spends about so many steps on the blocks with open errors, or none if they are too few. */
void om_cut_beyond_duals(struct om_tile_board *board, const struct om_cutting *cutting,
                         uint64_t steps);

#endif
