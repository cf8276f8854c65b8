/* The augmenting search: removes an error by a chain of moves, for any piece set. */
#ifndef OM_TILE_COVER_SEARCH_H
#define OM_TILE_COVER_SEARCH_H

#include "tile/blocks.h"

struct om_augmenter;

struct om_search_rules {
    int budget; /* the most states to expand */

    /* May a chain leave new errors, for a gain elsewhere? If none gains, a random chain that loses
     * nothing is then taken, so that errors wander until they meet and cancel. */
    bool trades;

    /* With trades: holes count as the board's outlooks say, and not all alike. */
    bool is_guided;
};

/* Scratch for one thread. NULL when memory runs out. */
struct om_augmenter *om_augmenter_new(struct om_tile_board *board);
void om_augmenter_free(struct om_augmenter *search);

/* Tries to remove an error by a chain that starts on a hole, or by lifting a piece. True if the
 * errors fell. */
bool om_augment(struct om_augmenter *search, struct om_block *block, int cell,
                const struct om_search_rules *rules);

#endif
