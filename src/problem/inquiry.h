/* One search for a best cover, as its methods see it: what is asked, the incumbent, what is proved,
 * and the steps taken. Methods know nothing of each other, and meet only here. */
#ifndef OM_PROBLEM_INQUIRY_H
#define OM_PROBLEM_INQUIRY_H

#include "base/run.h"
#include "problem/arguments.h"

/* So many steps without a gain are a stall. */
enum { OM_STALL = 6000000 };

struct om_cover_request {
    bool exact;           /* only a perfect tiling will do */
    uint64_t work;        /* the most steps, or 0 */
    bool outlasts_stalls; /* go on when a long stretch of work has brought nothing */
    bool is_a_sideline;   /* another plan waits for it, so no turn should be long */
};

/* Start from the first three fields. */
struct om_inquiry {
    const struct om_problem *problem;
    struct om_cover_request request;
    struct om_run *run;
    omino_tiling *best; /* the incumbent, or NULL */
    uint64_t gains;     /* how many there have been */
    struct om_proof proof;
    bool is_cheapest;      /* no cover with as few errors costs less than the incumbent */
    uint64_t steps;        /* of which one core makes some five million a second */
    struct om_facts facts; /* under `best`, the arguments go first and work them out */
    struct om_pool pool;
};

/* A method gets one turn in each round, for as long as it asks for another. */
struct om_turn {
    int round;      /* from 0 */
    uint64_t steps; /* about how many it may spend */
    void *state;    /* its own, from turn to turn; NULL at first */
};

enum om_turn_result {
    OM_WANTS_ANOTHER_TURN,
    OM_AWAITS_NEWS, /* it wants one only if another method finds a better cover */
    OM_IS_DONE,
    OM_LACKS_MEMORY
};

struct om_cover_method {
    enum om_turn_result (*take_turn)(struct om_inquiry *inquiry, struct om_turn *turn);
    void (*release)(void *state); /* NULL if it keeps none */
    unsigned handles;             /* it takes no turn on a problem with any other feature */
    bool needs_incumbent;         /* it waits for a first cover */
    bool only_proves;             /* it finds no covers, so it ends with the last one that does */
    bool saves_pieces;            /* it takes turns also when the errors are settled */
    bool is_owed;                 /* a limit on time or work does not cost it its last turn */
};

/* They are worked out on first use. NULL when memory runs out. */
struct om_facts *om_facts_of(struct om_inquiry *inquiry);

/* Takes over a cover, and keeps it if it beats the incumbent. False if it is NULL. */
bool om_offer(struct om_inquiry *inquiry, omino_tiling *cover);

/* Takes in a proof by search that no cover has fewer errors. */
void om_prove(struct om_inquiry *inquiry, int64_t errors);

/* What the work budget still allows. A method may stop by it, but must not steer by its size, and
 * must drop a cover that it left half made. A run with more work then passes through every
 * incumbent of one with less, and so never ends worse. */
uint64_t om_steps_left(const struct om_inquiry *inquiry);

/* False once the clock, the caller or the work budget has ended the run. */
bool om_may_go_on(const struct om_inquiry *inquiry);

/* For a method that starts afresh in each turn: was this one as long as a stall? */
bool om_has_had_its_chance(const struct om_inquiry *inquiry, const struct om_turn *turn);

#endif
