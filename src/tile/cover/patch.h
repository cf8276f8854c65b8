/* Lays the cells of a few neighbouring pieces anew. That leaves the errors as they are, and changes
 * which pieces are used. */
#ifndef OM_TILE_COVER_PATCH_H
#define OM_TILE_COVER_PATCH_H

#include "tile/blocks.h"

enum { OM_MOST_PATCH_CELLS = 64 };

enum om_patch_aim {
    OM_FEWEST_PIECES, /* within the stock */
    OM_NO_SURPLUS,    /* no piece used more often than it is in stock */
    OM_EXACT_STOCK,   /* nor less often */
};

struct om_patch_rules {
    enum om_patch_aim aim;
    int pieces;         /* how many to lift */
    int budget;         /* the most pieces to try laying */
    int noise;          /* how much worse a result may be */
    const int *weights; /* for the stock's aims: how much each piece's imbalance counts */
};

struct om_patcher;

/* Scratch for one thread. NULL when memory runs out. */
struct om_patcher *om_patcher_new(struct om_tile_board *board, struct om_pool *pool);

/* Works on a patch around the piece on `cell`, which is not locked. True if that came closer to
 * the aim. It may also take another way that is as good. */
bool om_patch(struct om_patcher *patcher, struct om_block *block, int cell,
              const struct om_patch_rules *rules);

#endif
