/* Covers the cells one by one, in an order that pushes each hole towards those not yet reached. */
#ifndef OM_TILE_COVER_PEEL_H
#define OM_TILE_COVER_PEEL_H

#include "tile/cover/search.h"

struct om_peel_rules {
    struct om_search_rules search; /* with trades, the budget shrinks where searches often fail */
    uint64_t repair_budget;        /* the steps for one hole that the search leaves; 0: no repair */
    uint64_t waste_budget;         /* the steps for all the repairs that fail */
    bool quits;                    /* once that is used up, it covers no more */
    bool skips_due;                /* cells that are due already are not peeled again */

    /* If not NULL, it is `wanted`. A hole that nothing covers is then taken out of it, so that it
     * stands in the way of no other repair. */
    omino_grid *shrinks;
};

struct om_peel_result {
    int64_t stuck;   /* 0 only if it left no hole */
    int64_t gave_up; /* repairs that a larger budget might finish */
    uint64_t wasted;
};

/* Peels the cells of `wanted`, and leaves them due. Pieces that lie there already stay, if they
 * can. After the run is aborted, it soon lays only pieces that fit as they are, or none if the
 * board has a fallback. */
struct om_peel_result om_peel(struct om_tile_board *board, const omino_grid *wanted,
                              const struct om_peel_rules *rules);

#endif
