/* The plan for a mosaic: first the cells, then the colours, and then the price. */
#ifndef OM_PLAN_MOSAIC_H
#define OM_PLAN_MOSAIC_H

#include "base/run.h"
#include "mosaic/order.h"
#include "shape/tiling.h"

/* A tiling with a bill, and with all of its summary. The order is within the limits. */
omino_status om_plan_mosaic(const struct om_mosaic_order *order, struct om_run *run,
                            omino_tiling **out, omino_error *error);

#endif
