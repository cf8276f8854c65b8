/* The positions on the way to a perfect clear, and the moves between them. Every clear that a queue
 * of a batch can make is a path from the start to an end. */
#ifndef OM_CLEAR_GRAPH_H
#define OM_CLEAR_GRAPH_H

#include "clear/pc.h"

struct om_pc_edge {
    struct om_pose placement;
    uint32_t to;
};

/* The cells that are still to fill, after certain pieces. It is an end if there are none. */
struct om_pc_node {
    uint64_t empty;
    uint32_t first_edge, edge_count;
};

/* Every node leads to an end. */
struct om_pc_graph {
    struct om_pc_node *nodes;
    struct om_pc_edge *edges;
    size_t node_count, edge_count, node_capacity, edge_capacity;
    uint32_t start;
};

/* After om_pc_decide() has found a queue that clears. `most_pairs` is for forecast.h. If the run is
 * aborted, the graph means nothing. Release it with om_pc_graph_free(), also after a failure. */
omino_status om_pc_graph_init(struct om_pc_graph *graph, const struct om_pc_batch *batch,
                              uint64_t most_pairs, struct om_run *run, omino_error *error);
void om_pc_graph_free(struct om_pc_graph *graph);

#endif
