/* One search for a best cover, as its methods see it: what is asked, the incumbent, what is proved,
 * and the steps taken. Methods know nothing of each other, and meet only here. */
#ifndef OM_PROBLEM_INQUIRY_H
#define OM_PROBLEM_INQUIRY_H

#include "base/run.h"
#include "problem/arguments.h"

struct om_cover_request {
    bool exact;           /* only a perfect tiling will do */
    uint64_t work;        /* the most steps, or 0 */
    bool outlasts_stalls; /* go on when a long stretch of work has brought nothing */
};

/* Start from the first three fields. */
struct om_inquiry {
    const struct om_problem *problem;
    struct om_cover_request request;
    struct om_run *run;
    omino_tiling *best; /* the incumbent, or NULL */
    struct om_proof proof;
    uint64_t steps; /* of which one core makes some five million a second */
    struct om_facts facts;
    struct om_pool pool;
};

/* A method gets one turn in each round, for as long as it asks for another. */
struct om_turn {
    int round;      /* from 0 */
    uint64_t steps; /* about how many it may spend without a gain */
    void *state;    /* its own, from turn to turn; NULL at first */
};

enum om_turn_result { OM_WANTS_ANOTHER_TURN, OM_IS_DONE, OM_LACKS_MEMORY };

struct om_cover_method {
    enum om_turn_result (*take_turn)(struct om_inquiry *inquiry, struct om_turn *turn);
    void (*release)(void *state); /* NULL if it keeps none */
    unsigned handles;             /* it takes no turn on a problem with any other feature */
    bool only_proves;             /* it finds no covers, so it ends with the last one that does */
};

/* They are worked out on first use. NULL when memory runs out. */
struct om_facts *om_facts_of(struct om_inquiry *inquiry);

/* Takes over a cover, and keeps it if it beats the incumbent. False if it is NULL. */
bool om_offer(struct om_inquiry *inquiry, omino_tiling *cover);

/* Takes in a proof by search that no cover has fewer errors. */
void om_prove(struct om_inquiry *inquiry, int64_t errors);

/* What the work budget still allows. */
uint64_t om_steps_left(const struct om_inquiry *inquiry);

#endif
