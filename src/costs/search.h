/* The search for a cheapest cover, with a proved bound. It goes in rounds, each about twice as long
 * as the last. */
#ifndef OM_COSTS_SEARCH_H
#define OM_COSTS_SEARCH_H

#include "costs/cooling.h"
#include "costs/strips.h"

struct om_cost_search {
    struct om_cost_board board;
    struct om_laid *best;       /* the incumbent, for each cell */
    struct om_cost_score score; /* of that */
    int64_t bound;       /* proved: no cover with so few bare cells has pieces that cost less */
    int64_t fewest_bare; /* proved, and the caller may raise it */
    uint64_t gains;      /* how many there have been */
    bool has_stalled;    /* the last round gained next to nothing */

    int round;
    int rests;      /* the rounds that go without cooling, as the bound has hardly moved */
    uint64_t steps; /* of all rounds */
    struct om_cooling cooling;
    struct om_strips strips;
};

/* With an empty cover. Release the search after a failure too. These give false when memory runs
 * out. */
bool om_cost_search_start(struct om_cost_search *search, const struct om_cost_problem *problem,
                          struct om_run *run);
void om_cost_search_release(struct om_cost_search *search);

/* Goes on from those pieces of a tiling that fit, and a greedy cover of the rest, if that is better
 * than the incumbent. The tiling may be NULL. */
void om_cost_search_offer(struct om_cost_search *search, const omino_tiling *tiling);

/* Adds its steps to `*steps`, and stops early once those pass `most_steps`. */
bool om_cost_search_take_round(struct om_cost_search *search, uint64_t *steps, uint64_t most_steps);

static inline bool om_cost_search_is_done(const struct om_cost_search *search)
{
    return search->score.bare <= search->fewest_bare && search->score.cost <= search->bound;
}

#endif
