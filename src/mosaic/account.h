/* What a finished mosaic used, left over and lacks, and how near it is to its picture. */
#ifndef OM_MOSAIC_ACCOUNT_H
#define OM_MOSAIC_ACCOUNT_H

#include "mosaic/stage.h"

/* The cover of a stage that seeks the price, with its bill, its price and its colour error.
 * `least_stains` is proved of every cover of as many cells. NULL when memory runs out. */
omino_tiling *om_account_for(const struct om_stage *stage, const struct om_matches *matches,
                             int64_t least_stains, struct om_run *run);

#endif
