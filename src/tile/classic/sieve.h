/* Rules out 64 shapes at once, by the cells near their anchor. */
#ifndef OM_TILE_CLASSIC_SIEVE_H
#define OM_TILE_CLASSIC_SIEVE_H

#include "tile/classic/classic_parts.h"

struct om_sieve;

/* NULL when memory runs out. */
struct om_sieve *om_sieve_new(const omino_pieces *pieces, struct om_pool *pool);

/* Takes the shapes in the board's present direction and order. */
void om_sieve_load(struct om_sieve *sieve, const struct om_scan_board *board);

/* Of the 64 ranks from `first` on, those that may fit on a cell with at most `limit` cells, up to
 * 2, outside the target. The calls for one cell start with the rank 0. */
uint64_t om_sift(struct om_sieve *sieve, const uint8_t *cell, int first, int limit);

#endif
