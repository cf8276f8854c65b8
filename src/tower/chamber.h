/* The simulation. Row 0 is a full floor, so the height is also the number of the top row. */
#ifndef OM_TOWER_CHAMBER_H
#define OM_TOWER_CHAMBER_H

#include "base/run.h"
#include "tower/jets.h"
#include "tower/rules.h"

/* Rocks and rows stay below this, so that their numbers fit in 32 bits. */
enum { OM_MAX_SIMULATED = 2000000000 };

enum { OM_BATCH_ROCKS = 256, OM_WATCH_JETS = 1024 };

/* A rock on its way down, or at rest. */
struct om_place {
    int32_t y;    /* its bottom row */
    uint32_t jet; /* the next to blow */
    uint16_t shape;
    int16_t x; /* its left column */
};

/* Past heights take a byte a rock. */
struct om_rock_batch {
    int32_t height_before;
    uint8_t gains[OM_BATCH_ROCKS];
};

/* The pairs of next shape and next jet at which the search wants a look. It is a hash filter, so it
 * may also catch pairs that were not added. */
struct om_watch {
    uint8_t shapes[OM_WATCH_JETS]; /* by the jet: the rocks' `watch_bit` */
};

OM_ALWAYS_INLINE bool om_is_watched(const struct om_watch *watch, const struct om_rock *rock,
                                    uint32_t jet)
{
    return watch->shapes[jet % OM_WATCH_JETS] & rock->watch_bit;
}

struct om_chamber {
    const struct om_tower_rules *rules;
    const uint8_t *jets;
    uint32_t lap; /* the jet index returns to 0 here */

    int64_t rocks, height;
    int shape;             /* of the next rock */
    uint32_t jet;          /* the next to blow */
    int64_t lowest_landed; /* the least y of a landing since the newest snapshot */

    uint8_t *rows;
    struct om_rock_batch *batches;
    size_t row_capacity, cleared, batch_capacity; /* the first two in bytes */
    int64_t room_until;                           /* this many rocks have room */
    uint64_t memory_limit, memory_lent;

    struct om_fall_cache *cache;
    uint64_t long_steps, steps_before_cache; /* of falls beyond the top rows */
    uint64_t next_poll;
};

/* Allocates nothing yet. `lap` is the jets' unit, or their length if indices are to be shown. */
struct om_chamber om_chamber_empty(const struct om_tower_rules *rules, const struct om_jets *jets,
                                   uint32_t lap, uint64_t memory_limit);
void om_chamber_free(struct om_chamber *chamber);

/* Comes before each om_chamber_drop() or om_chamber_spawn(): makes room, and polls the run when it
 * is due. Here and in the other files of the solver, OMINO_LIMIT means an om_tower_limit. */
omino_status om_chamber_prepare(struct om_chamber *chamber, struct om_run *run);

/* Counts memory that others hold for the search against the limit, or gives false. */
bool om_chamber_lend(struct om_chamber *chamber, uint64_t bytes);

/* Drops at least one rock, and stops once `until` have landed, the state is one that `watch` holds,
 * or it is time to prepare again. Fills one of `landings` for each, unless that is NULL. */
void om_chamber_drop(struct om_chamber *chamber, int64_t until, const struct om_watch *watch,
                     struct om_place *landings);

/* Prepares and drops until that many rocks have landed. */
omino_status om_chamber_fill(struct om_chamber *chamber, int64_t until, struct om_place *landings,
                             struct om_run *run);

/* One rock in three parts, for those who watch it fall. om_chamber_fall() gives true when the rock
 * is at or below `target`, and false if it comes to rest above. No lower row has a say in that.
 * It is in long_fall.c. */
struct om_place om_chamber_spawn(const struct om_chamber *chamber);
bool om_chamber_fall(struct om_chamber *chamber, struct om_place *rock, int64_t target);
void om_chamber_settle(struct om_chamber *chamber, const struct om_place *rock);

/* For any count up to chamber->rocks. */
int64_t om_chamber_height_after(const struct om_chamber *chamber, int64_t rocks);

static inline int om_chamber_gain(const struct om_chamber *chamber, int64_t rock)
{
    return chamber->batches[rock / OM_BATCH_ROCKS].gains[rock % OM_BATCH_ROCKS];
}

static inline const uint8_t *om_chamber_rows_from(const struct om_chamber *chamber, int64_t y)
{
    return chamber->rows + y * chamber->rules->row_bytes;
}

/* For y up to the height. */
static inline uint64_t om_chamber_row(const struct om_chamber *chamber, int64_t y)
{
    return om_load_bytes(om_chamber_rows_from(chamber, y), 8) &
           om_low_bits(8 * chamber->rules->row_bytes);
}

#endif
