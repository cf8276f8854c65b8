/* What beam.c, which moves the root, shares with beam_widen.c, which searches below it. Layer d
 * holds the moves that place the d-th piece. */
#ifndef OM_AGENT_VERSUS_BEAM_PARTS_H
#define OM_AGENT_VERSUS_BEAM_PARTS_H

#include "agent/versus/beam.h"
#include "agent/versus/expand.h"

enum {
    OM_BEAM_KNOWN = 12,  /* pieces of a longer queue that are searched */
    OM_BEAM_GUESSES = 3, /* pieces that are guessed to follow those */
    OM_BEAM_DEPTH = OM_BEAM_KNOWN + OM_BEAM_GUESSES,
    OM_BEAM_TASKS = 16 /* that run at a time, whatever the number of threads */
};

/* The moves that one task of a widening has found. */
struct om_beam_task {
    struct om_move *moves;
    size_t count, capacity, valued;
};

struct om_beam {
    struct om_valuer valuer;
    struct om_layer layers[OM_BEAM_DEPTH + 1];
    struct om_deal deals[OM_BEAM_DEPTH];
    int depth; /* of the last move in a line; below the root, those moves are not stored */
    int known; /* the deals that are no guess */
    atomic_bool is_starved;
    struct om_beam_task tasks[OM_BEAM_TASKS];
};

#endif
