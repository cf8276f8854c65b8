/* Which queues can build which layouts. */
#ifndef OM_CLEAR_COVERS_H
#define OM_CLEAR_COVERS_H

#include "base/run.h"
#include "clear/layout.h"

/* Layouts times queues: to count, which takes minutes, and to keep. */
#define OM_MAX_PAIRS UINT64_C(100000000000)
#define OM_MAX_TABLE_CELLS UINT64_C(2000000000)

static inline size_t om_words_for(size_t bits)
{
    return (bits + 63) / 64;
}

static inline bool om_has_bit(const uint64_t *words, size_t bit)
{
    return words[bit / 64] >> bit % 64 & 1;
}

/* Fills in each layout's covers. One that has no queue takes the first that can build it. If the
 * run is aborted, the covers mean nothing. */
omino_status om_count_covers(const struct om_controls *controls, const struct om_queues *queues,
                             bool wants_table, struct om_pc_layouts *layouts, struct om_run *run,
                             omino_error *error);

#endif
