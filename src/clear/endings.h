/* The orders in which the last few pieces can clear a position. */
#ifndef OM_CLEAR_ENDINGS_H
#define OM_CLEAR_ENDINGS_H

#include "clear/search.h"

enum { OM_ENDING_PIECES = 4, OM_ENDING_WORDS = 64 };

/* An order is a number with an octal digit for each piece, the first highest. */
struct om_endings {
    uint64_t orders[OM_ENDING_WORDS];
};

static inline bool om_is_an_ending(const struct om_endings *endings, unsigned order)
{
    return endings->orders[order / 64] >> order % 64 & 1;
}

/* What is known of positions with fewer pieces to go. Start from {0}. */
struct om_ending_table {
    struct om_ending_entry {
        uint64_t empty, orders[OM_ENDING_WORDS / 8];
    } entries[1 << 14];
};

/* For a position with at most OM_ENDING_PIECES to go. If the run is aborted it may miss some. */
struct om_endings om_find_endings(struct om_pc_search *search, const struct om_pc_field *field,
                                  struct om_ending_table *table,
                                  const struct om_pc_position *position);

#endif
