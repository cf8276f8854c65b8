/* The cheapest cover of a run of cells by dynamic programming, or a cheap one by a beam search. */
#ifndef OM_COSTS_BEAM_H
#define OM_COSTS_BEAM_H

#include "base/cpu.h"
#include "costs/costs.h"

enum {
    OM_COST_SPAN = 127, /* a move's cells must be less far apart in the order */
    OM_NO_COUNTER = 0,
};

/* It lays a piece with its first cell on a given one, or leaves that cell bare. */
struct om_cost_move {
    uint64_t cells[2]; /* bit i is the cell that comes i places later */
    int64_t loss;
    int32_t corner;
    uint16_t shape, supply;                  /* OM_NO_SUPPLY for a bare cell */
    uint16_t counters[OM_LIMITS_PER_SUPPLY]; /* it takes a copy from these */
};

struct om_cost_course {
    int cell_count;
    struct om_cost_move *moves; /* by their first cells; for each by their losses, but bare last */
    int32_t *starts;            /* in `moves`, for each cell and for the end */
    int32_t *guide;             /* some cover: for each cell, the move that starts there */
    uint8_t *counters;          /* the copies that each has */
    int64_t *surcharges;        /* the loss of each copy beyond those; NULL: there may be none */
    int counter_count;          /* 0 if no move has a counter */
    int width;                  /* the most states that go on from one cell */
};

/* Scratch memory for one thread at a time. Start from the processor's level. */
struct om_cost_beam {
    enum om_cpu cpu;
    struct om_cost_queue {
        struct om_cost_state *states;
        size_t count, capacity;
    } queues[OM_COST_SPAN + 1];
    struct om_cost_link *trail;
    uint8_t *counters; /* after each link of the trail */
    uint32_t *slots;
    uint64_t *words;
    size_t trail_count, trail_capacity, counter_capacity, slot_capacity, word_capacity;
    const struct om_cost_course *course;
    bool lacks_memory;

    bool is_complete; /* no state was dropped, so without counters the result is best */
    uint64_t states;  /* that it has looked at in all runs */
};

/* Writes the moves of its cover to `chosen`, and gives their number. Without counters, that cover
 * is no worse than the guide. 0 when memory runs out, and then the beam can only be released. */
int om_cost_beam_run(struct om_cost_beam *beam, const struct om_cost_course *course,
                     int32_t *chosen);

void om_cost_beam_release(struct om_cost_beam *beam);

#endif
