/* One search for a best cover, as its methods see it: what is asked, the incumbent, what is proved,
 * and the steps taken. Methods know nothing of each other, and meet only here. */
#ifndef OM_PROBLEM_INQUIRY_H
#define OM_PROBLEM_INQUIRY_H

#include "base/run.h"
#include "omino/tile.h"
#include "problem/arguments.h"
#include "problem/prices.h"
#include "problem/score.h"

/* So many steps without a gain are a stall. */
enum { OM_STALL = 6000000 };

struct om_cover_request {
    bool exact;           /* only a perfect tiling will do */
    uint64_t work;        /* the most steps, or 0 */
    bool outlasts_stalls; /* go on when a long stretch of work has brought nothing */
    omino_method method;
    int64_t spare; /* with `exact`: so many errors count as none, as when pieces are to be packed */
    bool ignores_price; /* any cover with the fewest errors will do */
    bool is_a_sideline; /* another plan waits for it, so no turn should be long */
};

struct om_inquiry {
    const struct om_problem *problem;
    struct om_cover_request request;
    struct om_run *run;
    omino_tiling *best;    /* the incumbent, or NULL */
    struct om_score score; /* of the incumbent */
    uint64_t gains;        /* how many there have been */
    struct om_proof proof;
    int64_t price_bound;   /* by a search, for om_price_bound(); or INT64_MIN */
    uint64_t steps;        /* of which one core makes some five million a second */
    struct om_facts facts; /* under `best`, the arguments go first and work them out */
    struct om_pool pool;
    struct om_inquiry *outer; /* it gets every cover too, as it may rank them otherwise; or NULL */
};

/* A method gets one turn in each round, for as long as it asks for another. */
struct om_turn {
    int round;      /* from 0 */
    uint64_t steps; /* about how many it may spend */
    void *state;    /* its own, from turn to turn; NULL at first */
};

enum om_turn_result {
    OM_WANTS_ANOTHER_TURN,
    OM_AWAITS_NEWS, /* it wants one only if another method finds a better cover, or settles the
                       errors */
    OM_IS_DONE,
    OM_LACKS_MEMORY
};

struct om_cover_method {
    enum om_turn_result (*take_turn)(struct om_inquiry *inquiry, struct om_turn *turn);
    void (*release)(void *state); /* NULL if it keeps none */
    unsigned handles;             /* it takes no turn on a problem with any other feature */
    bool needs_incumbent;         /* it waits for a first cover */
    bool only_proves;             /* it finds no covers, so it ends with the last one that does */
    bool saves_pieces; /* it takes turns also when the errors are settled, to lower the price */
    bool is_owed;      /* a limit on time or work does not cost it its last turn */
};

/* They are worked out on first use. NULL when memory runs out. */
struct om_facts *om_facts_of(struct om_inquiry *inquiry);

/* Takes over a cover, and keeps it if it beats the incumbent. False if it is NULL, or when memory
 * runs out. */
bool om_offer(struct om_inquiry *inquiry, omino_tiling *cover);

/* Takes in a proof by search that no cover has fewer errors. */
void om_prove(struct om_inquiry *inquiry, int64_t errors);

/* Is it proved that no cover is what was asked for? */
bool om_is_refuted(const struct om_inquiry *inquiry);

/* Is it a puzzle that only a perfect tiling with few copies of each piece will answer? */
bool om_leaves_it_to_piece_beam(const struct om_inquiry *inquiry);

/* Are pieces to be fitted in, where few cells have to be covered? */
bool om_is_a_packing(const struct om_inquiry *inquiry);

/* Among plain pieces of one size, covers with equal errors are as good as each other. */
bool om_seeks_price(const struct om_inquiry *inquiry);

/* Does the incumbent keep the least counts, with errors that are proved fewest? */
bool om_errors_are_settled(const struct om_inquiry *inquiry);

/* The cells that a cover with no more errors than the incumbent has under its pieces. */
struct om_area_range om_covered_range(const struct om_inquiry *inquiry);

/* No such cover is cheaper. */
int64_t om_price_bound(const struct om_inquiry *inquiry);

/* What the work budget still allows. A method may stop by it, but must not steer by its size, and
 * must drop a cover that it left half made. A run with more work then passes through every
 * incumbent of one with less, and so never ends worse. */
uint64_t om_steps_left(const struct om_inquiry *inquiry);

/* False once the clock, the caller or the work budget has ended the run. */
bool om_may_go_on(const struct om_inquiry *inquiry);

/* For a method that starts afresh in each turn: was this one as long as a stall? */
bool om_has_had_its_chance(const struct om_inquiry *inquiry, const struct om_turn *turn);

#endif
