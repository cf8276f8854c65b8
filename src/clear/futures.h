/* What may still come of a set of queues, once their first pieces are known. Starts that can go on
 * in the same ways share one future, so the futures are the states of the set's minimal automaton.
 * `*p7` has 128 of them, one for each content of the bag. */
#ifndef OM_CLEAR_FUTURES_H
#define OM_CLEAR_FUTURES_H

#include "clear/controls.h"

struct om_future {
    uint32_t after[OM_TETROMINOES]; /* by the next piece */
    uint32_t count;                 /* of the ways to go on, */
    uint32_t saving;                /* and of those that bring the saved piece, if there is one */
};

/* Future 0 has no way to go on, and stands after a piece that cannot come. */
struct om_futures {
    struct om_future *items;
    size_t count, capacity;
    uint32_t first; /* before any piece */
};

/* Release `futures->items` with free(), also after a failure. */
omino_status om_find_futures(const struct om_queues *queues, om_stock saved,
                             struct om_futures *futures, omino_error *error);

/* Of the sorted queues from `first` up to `end`, which agree before `place`: the end of those that
 * agree there too. */
size_t om_end_of_branch(const struct om_queues *queues, size_t first, size_t end, int place);

#endif
