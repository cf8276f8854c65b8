/* What tells a tiling's pieces apart in drawings and instructions. */
#ifndef OM_FORMAT_TILING_KEY_H
#define OM_FORMAT_TILING_KEY_H

#include "base/memory.h"
#include "shape/tiling.h"

/* A colour for each kind, which the order of the set does not change. NULL when memory runs out. */
const uint32_t *om_piece_colors(const omino_pieces *pieces, struct om_pool *pool);

/* It has an entry for each colour of a mosaic's palette, or else for each kind. */
struct om_key {
    const uint32_t *colors;
    char (*symbols)[12]; /* a number, or a kind's short name; empty if no piece has the entry */
};

/* It lives in `pool` and borrows from the tiling. False when memory runs out. */
bool om_key_of(const omino_tiling *tiling, struct om_pool *pool, struct om_key *key);

static inline int om_key_entry(const omino_tiling *tiling, int64_t placement)
{
    return tiling->target->colors ? om_placement_color(tiling, tiling->placements[placement])
                                  : om_placement_kind(tiling, placement);
}

#endif
