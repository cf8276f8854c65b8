/* Which pieces can have been played, at any point, by some queue that clears. */
#ifndef OM_CLEAR_STOCKS_H
#define OM_CLEAR_STOCKS_H

#include "clear/index.h"
#include "clear/pc.h"

struct om_stocks {
    struct om_index index;
    om_stock most; /* of each piece that a clear may take */
};

/* After om_pc_decide(). Release `index` in the end, also after a failure. */
omino_status om_stocks_init(struct om_stocks *stocks, const struct om_pc_batch *batch,
                            struct om_run *run, omino_error *error);

/* OM_NOT_INDEXED if no queue can have played just those pieces. */
int32_t om_stock_number(const struct om_stocks *stocks, om_stock played);

#endif
