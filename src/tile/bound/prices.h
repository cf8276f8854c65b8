/* A bound from the dual of the linear relaxation, in which pieces may be laid in part. */
#ifndef OM_TILE_BOUND_PRICES_H
#define OM_TILE_BOUND_PRICES_H

#include "tile/board.h"

/* The price of one error. */
enum { OM_PRICE_UNIT = 1 << 20 };

bool om_prices_apply(const struct om_catalog *catalog);

/* `prices` has an entry for each cell of the board, and starts as zeros. Before and after this
 * call, the prices of a group's cells add up to at most its errors in any cover. The call raises
 * them around the errors of unfinished groups, and comes closer to the best with more `iterations`.
 */
void om_raise_prices(struct om_tile_board *board, int32_t *prices, int iterations);

#endif
