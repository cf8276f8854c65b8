/* Hands small groups, or a small target as a whole, to the exact solver. */
#ifndef OM_TILE_COVER_FILL_H
#define OM_TILE_COVER_FILL_H

#include "tile/bound/groups.h"

/* Tries the unfinished groups that about `steps` steps in all might settle. It raises their bounds,
 * and lays the better covers that fit beside the other groups' overhang and within the stock. */
void om_fill_groups(struct om_tile_board *board, struct om_groups *groups, uint64_t steps);

/* The same for the whole target with its stock. Gives a bound that is no lower than `bound`. */
int64_t om_fill_target(struct om_tile_board *board, int64_t bound, uint64_t steps);

#endif
