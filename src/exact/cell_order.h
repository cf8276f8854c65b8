#ifndef OM_EXACT_CELL_ORDER_H
#define OM_EXACT_CELL_ORDER_H

#include "exact/region.h"

/* Finds the parts and fills in `spots` and `ranks`; by rows if the run is aborted. False when
 * memory runs out. */
bool om_order_cells(struct om_region *region, struct om_run *run);

#endif
