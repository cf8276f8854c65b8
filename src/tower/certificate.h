/* The two proofs that a tower repeats. They trust the simulation, and nothing about how a snapshot
 * or a claim was chosen. */
#ifndef OM_TOWER_CERTIFICATE_H
#define OM_TOWER_CERTIFICATE_H

#include "tower/chamber.h"

enum { OM_MAX_FRONTS = 64 };

/* An earlier state of the chamber, with its rows from `low` up. */
struct om_snapshot {
    struct om_snapshot *older;
    int64_t rocks, height, low;
    int64_t lowest_landed; /* between this snapshot and the newest */
    int shape;
    uint32_t jet;
    int failures; /* for the search's use */
    uint8_t rows[];
};

/* In each period, rocks land inside the window of rows [low, high), and it moves up by `rise`. */
struct om_front {
    int64_t low, high, rise;
};

/* About the next `period` rocks. The fronts go from the top down, and the first has no `high`. */
struct om_period_claim {
    int64_t period;
    int front_count;
    struct om_front fronts[OM_MAX_FRONTS];
};

struct om_certificate {
    omino_proof proof;
    int64_t lead; /* the rows that the top gains in a period on the next front, or on the floor */
};

/* Puts the present state at the head of the chamber's one list of snapshots. */
omino_status om_snapshot_push(struct om_snapshot **list, struct om_chamber *chamber, int64_t low);

/* Takes out the snapshot that `link` points to. */
void om_snapshot_remove(struct om_snapshot **link, struct om_chamber *chamber);

/* Each check fills `certificate` if its proof holds, and otherwise leaves it alone. */

/* Is the time from a snapshot of the list until now a period? */
bool om_check_cycle(const struct om_chamber *chamber, const struct om_snapshot *then,
                    struct om_certificate *certificate);

/* Drops up to one period of rocks. A claim that is false still gives OMINO_OK. */
omino_status om_check_fronts(struct om_chamber *chamber, const struct om_period_claim *claim,
                             struct om_run *run, struct om_certificate *certificate);

#endif
