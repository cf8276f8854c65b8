#ifndef OM_COSTS_MENU_H
#define OM_COSTS_MENU_H

#include "costs/board.h"

/* Fills the menu by the present rents. With `wants_spare`, each placement's last layer is a supply
 * that the cover has not used up, unless an earlier one is. No limit of the run cuts it short. */
void om_write_menu(struct om_cost_board *board, bool wants_spare);

#endif
