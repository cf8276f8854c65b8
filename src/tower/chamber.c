/* The chamber keeps every row of the tower, and what each rock added to the height, so any earlier
 * height can be looked up. Room is made for a batch of rocks at a time, as if each added its whole
 * height, so the simulator tests no bounds. It takes the short falls, and long_fall.c the rest. */
#include "tower/chamber.h"

#include "base/error.h"
#include "base/memory.h"
#include "tower/long_fall.h"
#include "tower/simulator.h"

#include <assert.h>

enum { STEPS_PER_POLL = 1 << 15, STEPS_BEFORE_CACHE = 1 << 18 };

/* Enough for the puzzle. Pages cost time only once they are touched, and moving touches more. */
enum { FIRST_ROW_BYTES = 5000, FIRST_BATCHES = 10 };

struct om_chamber om_chamber_empty(const struct om_tower_rules *rules, const struct om_jets *jets,
                                   uint32_t lap, uint64_t memory_limit)
{
    return (struct om_chamber){.rules = rules,
                               .jets = jets->bits,
                               .lap = lap,
                               .lowest_landed = INT64_MAX,
                               .memory_limit = memory_limit,
                               .steps_before_cache = STEPS_BEFORE_CACHE,
                               .next_poll = STEPS_PER_POLL};
}

void om_chamber_free(struct om_chamber *chamber)
{
    free(chamber->rows);
    free(chamber->batches);
    free(chamber->cache);
}

static bool has_memory_for(const struct om_chamber *chamber, uint64_t bytes)
{
    uint64_t batches = chamber->room_until / OM_BATCH_ROCKS;
    return chamber->cleared + batches * sizeof(struct om_rock_batch) + chamber->memory_lent +
               bytes <=
           chamber->memory_limit;
}

bool om_chamber_lend(struct om_chamber *chamber, uint64_t bytes)
{
    if (!has_memory_for(chamber, bytes))
        return false;
    chamber->memory_lent += bytes;
    return true;
}

static omino_status start_batch(struct om_chamber *chamber)
{
    const struct om_tower_rules *rules = chamber->rules;
    int64_t rows = chamber->height + (OM_BATCH_ROCKS + 1) * rules->tallest + rules->spawn_gap +
                   OM_LEAST_ROCK_ROWS;
    uint64_t bytes = rows * rules->row_bytes + sizeof(uint64_t);
    size_t batch = chamber->rocks / OM_BATCH_ROCKS;
    if (chamber->rocks >= OM_MAX_SIMULATED || chamber->height >= OM_MAX_SIMULATED ||
        !has_memory_for(chamber, bytes - chamber->cleared + sizeof(struct om_rock_batch)))
        return OMINO_LIMIT;
    if (bytes > PTRDIFF_MAX ||
        !OM_RESERVE(chamber->batches, chamber->batch_capacity, OM_MAX(batch + 1, FIRST_BATCHES)) ||
        !OM_RESERVE(chamber->rows, chamber->row_capacity, OM_MAX(bytes, FIRST_ROW_BYTES)))
        return OMINO_NO_MEMORY;
    memset(chamber->rows + chamber->cleared, 0, bytes - chamber->cleared);
    chamber->cleared = bytes;
    if (batch == 0)
        om_store_bytes(chamber->rows, 8, om_low_bits(rules->width));
    chamber->batches[batch].height_before = (int32_t)chamber->height;
    chamber->room_until += OM_BATCH_ROCKS;
    return OMINO_OK;
}

omino_status om_chamber_prepare(struct om_chamber *chamber, struct om_run *run)
{
    uint64_t steps = chamber->rocks + chamber->long_steps;
    if (steps >= chamber->next_poll) {
        chamber->next_poll = steps + STEPS_PER_POLL;
        atomic_store(&run->done, chamber->rocks);
        if (om_run_poll(run))
            return om_run_aborted(run) == OM_CANCELLED ? OMINO_CANCELLED : OMINO_LIMIT;
    }
    if (!chamber->cache && chamber->long_steps >= chamber->steps_before_cache) {
        chamber->cache = om_fall_cache_new(chamber->lap);
        if (!chamber->cache)
            return OMINO_NO_MEMORY;
    }
    return chamber->rocks < chamber->room_until ? OMINO_OK : start_batch(chamber);
}

struct om_place om_chamber_spawn(const struct om_chamber *chamber)
{
    assert(chamber->rocks < chamber->room_until);
    return (struct om_place){(int32_t)chamber->height + 1 + chamber->rules->spawn_gap, chamber->jet,
                             chamber->shape, (int16_t)chamber->rules->spawn_x};
}

void om_chamber_settle(struct om_chamber *chamber, const struct om_place *rock)
{
    const struct om_rock *shape = &chamber->rules->rocks[rock->shape];
    assert(rock->y >= 1);
    for (int i = 0; i < shape->height; i++) {
        uint8_t *row = chamber->rows + (int64_t)(rock->y + i) * chamber->rules->row_bytes;
        assert(!(om_load_bytes(row, 8) & shape->rows[i] << rock->x));
        om_store_bytes(row, 8, om_load_bytes(row, 8) | shape->rows[i] << rock->x);
    }
    if (chamber->cache)
        om_fall_cache_forget(chamber, rock->y, rock->y + shape->height);

    int64_t top = OM_MAX(chamber->height, rock->y + shape->height - 1), index = chamber->rocks++;
    chamber->batches[index / OM_BATCH_ROCKS].gains[index % OM_BATCH_ROCKS] = top - chamber->height;
    chamber->height = top;
    chamber->lowest_landed = OM_MIN(chamber->lowest_landed, rock->y);
    chamber->shape = shape->next->shape;
    chamber->jet = rock->jet;
}

void om_chamber_drop(struct om_chamber *chamber, int64_t until, const struct om_watch *watch,
                     struct om_place *landings)
{
    int64_t first = chamber->rocks;
    int count = (int)(OM_MIN(until, chamber->room_until) - first);
    assert(count > 0);
    struct om_place rock;
    if (!om_simulator_for(chamber->rules)->drop_near(chamber, count, watch, landings, &rock))
        return;
    om_chamber_fall(chamber, &rock, 0);
    if (landings)
        landings[chamber->rocks - first] = rock;
    om_chamber_settle(chamber, &rock);
}

omino_status om_chamber_fill(struct om_chamber *chamber, int64_t until, struct om_place *landings,
                             struct om_run *run)
{
    static const struct om_watch nothing = {{0}};
    for (int64_t first = chamber->rocks; chamber->rocks < until;) {
        OM_TRY(om_chamber_prepare(chamber, run));
        om_chamber_drop(chamber, until, &nothing,
                        landings ? landings + (chamber->rocks - first) : NULL);
    }
    return OMINO_OK;
}

int64_t om_chamber_height_after(const struct om_chamber *chamber, int64_t rocks)
{
    assert(rocks >= 0 && rocks <= chamber->rocks);
    if (rocks == chamber->rocks)
        return chamber->height;
    const struct om_rock_batch *batch = &chamber->batches[rocks / OM_BATCH_ROCKS];
    int32_t height = batch->height_before;
    for (int i = 0; i < rocks % OM_BATCH_ROCKS; i++)
        height += batch->gains[i];
    return height;
}
