#ifndef OM_COSTS_EXCHANGE_H
#define OM_COSTS_EXCHANGE_H

#include "costs/board.h"

/* More supplies of one piece trade in groups of so many. */
enum { OM_MOST_TRADERS = 1024 };

/* Leaves each piece where it lies, and shares out the supplies at the least cost, unless a limit
 * of the run comes first. False when memory runs out. */
bool om_exchange_supplies(struct om_cost_board *board);

#endif
