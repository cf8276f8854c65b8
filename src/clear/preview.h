/* The best play for a perfect clear by someone who knows the set of queues, but sees only the
 * falling piece, the hold and a few previews. */
#ifndef OM_CLEAR_PREVIEW_H
#define OM_CLEAR_PREVIEW_H

#include "clear/list.h"

/* Rewrites the batch's `clears` for a play that clears the most queues, and lists the solutions
 * that it makes. If the run is aborted, neither means anything. */
omino_status om_pc_play_with_previews(const struct om_pc_batch *batch,
                                      const struct om_pc_graph *graph, int previews,
                                      struct om_pc_list *list, struct om_run *run);

#endif
