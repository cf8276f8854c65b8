/* Limited pieces. The first cover takes what it likes of all but the scarce ones, since that is far
 * easier to find, and is then brought within the stock. */
#ifndef OM_TILE_COVER_STOCK_H
#define OM_TILE_COVER_STOCK_H

#include "problem/facts.h"
#include "tile/board.h"

/* Makes an empty board keep to the stock of scarce pieces only. `counts` is for its use. */
void om_stock_relax(struct om_tile_board *board, const struct om_facts *facts, int64_t *counts);

/* Makes the board keep to the whole stock from now on. It lays patches anew towards that, until
 * `patience` steps have brought nothing, and then lifts the pieces that are still too many. */
void om_stock_enforce(struct om_tile_board *board, const struct om_facts *facts, int64_t *counts,
                      uint64_t patience);

#endif
