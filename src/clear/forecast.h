/* Tells from a sample, before the long search, that there are too many solutions. */
#ifndef OM_CLEAR_FORECAST_H
#define OM_CLEAR_FORECAST_H

#include "clear/stocks.h"

/* Gives OMINO_LIMIT if the solutions are clearly more than OM_MAX_LAYOUTS, or times the queues more
 * than `most_pairs`. */
omino_status om_pc_forecast(const struct om_pc_batch *batch, struct om_pc_search *search,
                            const struct om_stocks *stocks, uint64_t most_pairs,
                            omino_error *error);

#endif
