/* What beam.c, which moves the root, shares with beam_sweep.c, which searches below it. Layer d
 * holds the moves that place the d-th piece. */
#ifndef OM_AGENT_VERSUS_BEAM_PARTS_H
#define OM_AGENT_VERSUS_BEAM_PARTS_H

#include "agent/versus/beam.h"
#include "agent/versus/expand.h"

enum {
    OM_MOST_KNOWN = 12, /* pieces of a longer queue that are searched */
    OM_GUESSES = 3,
    OM_MOST_DEPTH = OM_MOST_KNOWN + OM_GUESSES,
    OM_MOST_TASKS = 16
};

/* The moves that one task of a sweep has found. */
struct om_beam_task {
    struct om_move *moves;
    size_t count, capacity, valued;
};

struct om_beam {
    struct om_valuer valuer;
    struct om_layer layers[OM_MOST_DEPTH + 1];
    struct om_deal deals[OM_MOST_DEPTH];
    int depth; /* of the last move in a line; below the root, those moves are not stored */
    int known; /* the deals that are no guess */
    atomic_bool is_starved;
    struct om_beam_task tasks[OM_MOST_TASKS];
};

#endif
