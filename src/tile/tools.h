/* The scratch memory of each worker, which all passes share. No result depends on what it holds. */
#ifndef OM_TILE_TOOLS_H
#define OM_TILE_TOOLS_H

#include "exact/best_fill.h"
#include "tile/cover/order.h"
#include "tile/cover/patch.h"
#include "tile/cover/search.h"
#include "tile/cover/snug.h"
#include "tile/repair/repair.h"

struct om_tools {
    struct om_pool pool;
    struct om_order order;
    struct om_snug snug;
    struct om_augmenter *search;
    struct om_formula formulas[OM_RIVALS];
    struct om_patcher *patcher;
    struct om_filler *filler;
};

/* Each is made on first use. NULL when memory runs out, which the board then records. */
struct om_tools *om_tools_of(struct om_tile_board *board, int worker);
struct om_filler *om_filler_of(struct om_tile_board *board, int worker);

void om_tools_release(struct om_tile_board *board);

#endif
