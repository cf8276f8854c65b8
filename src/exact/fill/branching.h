/* Branch and bound on a packing. */
#ifndef OM_EXACT_FILL_BRANCHING_H
#define OM_EXACT_FILL_BRANCHING_H

#include "exact/fill/relaxation.h"
#include "exact/memo.h"

/* An option's value is gain * weight - piece_cost, and the search maximises their sum. With a
 * weight above the number of pieces, a piece cost of 1 only breaks ties. */
struct om_goal {
    int32_t weight, piece_cost;
    int32_t grain;   /* divides every value */
    int32_t best;    /* the value of the best cover known; -1 for none */
    int32_t ceiling; /* proved: no cover has a higher value */
};

/* Start from {0} and set the fields of the first group. Memory is kept for the next problem. */
struct om_branching {
    const struct om_packing *packing;
    struct om_run *run;
    /* The most that pieces can gain on n target cells: [0][n] without overhang, [1][n] with it. */
    const int32_t *most_gain[2];
    struct om_goal goal;
    uint64_t steps;

    /* Results. */
    uint32_t *cover; /* the options of the best cover that the search found */
    int cover_size;  /* -1 until it finds one */
    bool out_of_memory;
    struct om_memo memo;

    /* The search's own. */
    struct om_relaxation relaxation;
    int32_t needed; /* only covers of this value or more are sought */
    uint64_t next_poll;
    struct om_random random;
    bool is_shuffled;
    int depth;
    struct om_option_state *options;
    struct om_branch *branches;
    struct om_fingerprint *fingerprints;
    int64_t *duals; /* a stack, with the duals of every item for each relaxation on the path */
    uint32_t *live_options, *path;
    uint16_t *live_items, *groups;
    int32_t *room, *takers; /* of each item: how often it may be taken, and by how many options */
    float *shares;          /* of each option, in the last relaxation */
    char *block;            /* holds all the arrays but the duals */
    size_t block_capacity, dual_capacity;
};

/* Prepares for a new packing. False when memory runs out. */
bool om_branching_start(struct om_branching *search);

/* Seeks covers of value `needed` or more until `steps` reaches `deadline`, raising goal.best and
 * lowering goal.ceiling. Each `attempt` but 0 shuffles the choices in its own way. The memo must
 * be reset whenever the packing or the values change. True if the search ran to its end. */
bool om_branching_run(struct om_branching *search, int32_t needed, uint64_t deadline, int attempt);

void om_branching_release(struct om_branching *search);

#endif
