/* Lists the solutions of a perfect clear that differ in more than their order.
 *
 * A signature is the sum of a hash of each placed piece's cells, as in Zobrist hashing, so it does
 * not depend on their order. */
#ifndef OM_CLEAR_LIST_H
#define OM_CLEAR_LIST_H

#include "clear/graph.h"
#include "clear/index.h"
#include "clear/layout.h"

/* Solutions as they are found. Release `signatures` in the end. */
struct om_pc_list {
    struct om_pc_layouts *found;
    size_t most;
    omino_error *error;
    struct om_pc_layout current; /* as far as it is played */
    struct om_index signatures;
};

struct om_pc_list om_pc_list_for(const struct om_pc_field *field, struct om_pc_layouts *found,
                                 size_t most, omino_error *error);

/* Keeps the current solution if it is new, and there is room. */
omino_status om_pc_list_add(struct om_pc_list *list, uint64_t signature);

/* After om_pc_decide(): the solutions of one queue after another. An aborted run gives those so
 * far. */
omino_status om_pc_list_first(struct om_pc_list *list, const struct om_pc_batch *batch,
                              struct om_run *run);

/* One for each set of places on the graph's paths. They have no queue, and may cover none. */
omino_status om_pc_list_paths(struct om_pc_list *list, const struct om_pc_graph *graph,
                              struct om_run *run);

#endif
