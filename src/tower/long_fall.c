/* When falls grow with the tower, stepping through them takes quadratic time. So the rows are cut
 * into aligned blocks of 32, 128, 512... rows, and crossings are memoised, much as in Hashlife: the
 * cache says at which column a rock leaves a block, given its shape, column and jet on entering.
 *
 * In a wide chamber few rocks enter a block alike, but most pass well clear of the tower. If the
 * jets alone keep a rock out of every column that the block uses, it meets nothing there, and the
 * jets alone say where it leaves.
 *
 * An entry holds its whole key, and the version of its block, which every landing in or just above
 * the block changes. The simulator's short falls need not report: they end less than
 * OM_JETS_AT_ONCE rows below the top, and a block is used only once it lies deeper than that. */
#include "tower/long_fall.h"

#include "base/memory.h"
#include "base/random.h"
#include "tower/drift.h"
#include "tower/simulator.h"

#include <assert.h>

enum { LEVELS = 12, SMALLEST_SHIFT = 5, PARTS_SHIFT = 2, ENTRIES = 1 << 15, VERSIONS = 1 << 12 };

/* With many jets, rocks seldom enter a small block alike, and looking costs more than it saves. */
enum { ALWAYS_CACHED = 512 };

/* More jets than this would need too large a table of drifts. */
enum { LONGEST_GLIDING_LAP = 1 << 15 };

/* The columns that hold a cell in any row which a rock reads while it crosses a block. */
struct outline {
    uint64_t columns;
    int32_t top; /* the block's upper edge: never 0, so an unused one matches nothing */
    uint32_t version;
};

struct crossing {
    struct om_place entry; /* never at row 0, so an unused one matches nothing */
    uint32_t version;
    int exit_x;
};

/* Each level has its own table, or the many small blocks would evict the valuable large ones.
 * Blocks share versions, which can only make the cache forget more. */
struct om_fall_cache {
    uint32_t versions[LEVELS][VERSIONS];
    struct crossing crossings[LEVELS][ENTRIES];
    struct outline outlines[LEVELS][VERSIONS];
    struct om_drift drifts[]; /* by level and first jet; zeros until needed */
};

struct om_fall_cache *om_fall_cache_new(uint32_t lap)
{
    size_t drifts = lap <= LONGEST_GLIDING_LAP ? LEVELS * lap : 0;
    return om_allocate(1, sizeof(struct om_fall_cache) + drifts * sizeof(struct om_drift));
}

static int shift_of(int level)
{
    return SMALLEST_SHIFT + PARTS_SHIFT * level;
}

void om_fall_cache_forget(struct om_chamber *chamber, int64_t low, int64_t high)
{
    /* A rock that enters a block still sticks out above it. */
    low = OM_MAX(low - chamber->rules->tallest, 0);
    for (int level = 0; level < LEVELS; level++)
        for (int64_t block = low >> shift_of(level); block <= high >> shift_of(level); block++)
            chamber->cache->versions[level][block % VERSIONS]++;
}

static bool step(struct om_chamber *chamber, struct om_place *rock, int steps)
{
    assert(steps >= 1 && steps <= OM_JETS_AT_ONCE);
    chamber->long_steps += steps;
    return om_simulator_for(chamber->rules)->step(chamber, rock, steps);
}

static uint64_t columns_of_block(struct om_chamber *chamber, int32_t block, int level)
{
    int32_t top = (block + 1) << shift_of(level);
    uint32_t version = chamber->cache->versions[level][block % VERSIONS];
    struct outline *known = &chamber->cache->outlines[level][block % VERSIONS];
    if (known->top == top && known->version == version)
        return known->columns;
    uint64_t columns = 0;
    if (level == 0)
        for (int32_t y = block << SMALLEST_SHIFT; y < top + chamber->rules->tallest; y++)
            columns |= om_chamber_row(chamber, y);
    else
        for (int part = 0; part < 1 << PARTS_SHIFT; part++)
            columns |= columns_of_block(chamber, (block << PARTS_SHIFT) + part, level - 1);
    *known = (struct outline){columns, top, version};
    return columns;
}

static const struct om_drift *drift_across(struct om_chamber *chamber, uint32_t jet, int level)
{
    struct om_drift *drift = &chamber->cache->drifts[level * chamber->lap + jet];
    if (drift->least != drift->most)
        return drift;
    if (level == 0)
        *drift = om_drift_of(om_jets_from(chamber->jets, jet), 1 << SMALLEST_SHIFT);
    else
        for (uint32_t part = 0; part < 1 << PARTS_SHIFT; part++) {
            uint32_t first = (jet + (part << shift_of(level - 1))) % chamber->lap;
            *drift = om_drift_join(*drift, *drift_across(chamber, first, level - 1));
        }
    return drift;
}

static void leave_block(struct om_chamber *chamber, struct om_place *rock, int level, int x)
{
    chamber->long_steps++;
    rock->y -= 1 << shift_of(level);
    rock->jet = (rock->jet + (1U << shift_of(level))) % chamber->lap;
    rock->x = (int16_t)x;
}

/* Crosses the block if the rock stays clear of all its columns. */
static bool glide(struct om_chamber *chamber, struct om_place *rock, int32_t block, int level)
{
    int width = chamber->rules->rocks[rock->shape].width;
    struct om_path path;
    if (chamber->lap > LONGEST_GLIDING_LAP ||
        !om_drift_between_walls(*drift_across(chamber, rock->jet, level), rock->x,
                                chamber->rules->width - width, &path) ||
        (columns_of_block(chamber, block, level) & om_low_bits(path.most + width)) >> path.least)
        return false;
    leave_block(chamber, rock, level, path.end);
    return true;
}

static bool same_place(const struct om_place *a, const struct om_place *b)
{
    return a->y == b->y && a->jet == b->jet && a->shape == b->shape && a->x == b->x;
}

static bool cross_block(struct om_chamber *chamber, struct om_place *rock, int level);

static bool cross_parts(struct om_chamber *chamber, struct om_place *rock, int level)
{
    if (level == 0)
        return step(chamber, rock, 1 << SMALLEST_SHIFT);
    for (int part = 0; part < 1 << PARTS_SHIFT; part++)
        if (!cross_block(chamber, rock, level - 1))
            return false;
    return true;
}

/* From the upper edge of a block to the lower. False if the rock comes to rest. */
static bool cross_block(struct om_chamber *chamber, struct om_place *rock, int level)
{
    const struct om_place entry = *rock;
    int32_t size = 1 << shift_of(level), block = (entry.y >> shift_of(level)) - 1;
    assert(block >= 0 && entry.y % size == 0);
    if (glide(chamber, rock, block, level))
        return true;
    if ((uint32_t)size < OM_MIN(chamber->lap / 16, ALWAYS_CACHED))
        return cross_parts(chamber, rock, level);
    uint32_t version = chamber->cache->versions[level][block % VERSIONS];
    uint64_t key = ((uint64_t)block << 38 | (uint64_t)entry.jet << 6 | entry.x) +
                   entry.shape * OM_GOLDEN_RATIO;
    struct crossing *known = &chamber->cache->crossings[level][om_hash(key) % ENTRIES];
    if (known->version == version && same_place(&known->entry, &entry)) {
        leave_block(chamber, rock, level, known->exit_x);
        return true;
    }
    if (!cross_parts(chamber, rock, level))
        return false;
    *known = (struct crossing){entry, version, rock->x};
    return true;
}

/* The largest block that the rock is about to enter and may cross whole, or -1. */
static int level_to_cross(const struct om_chamber *chamber, int32_t y, int64_t target)
{
    if (!chamber->cache || y + chamber->rules->tallest + OM_JETS_AT_ONCE > chamber->height)
        return -1;
    int shift = OM_MIN(om_lowest_bit(y), om_bit_length(y - target) - 1);
    return shift < SMALLEST_SHIFT ? -1 : OM_MIN((shift - SMALLEST_SHIFT) / PARTS_SHIFT, LEVELS - 1);
}

bool om_chamber_fall(struct om_chamber *chamber, struct om_place *rock, int64_t target)
{
    while (rock->y > target) {
        int level = level_to_cross(chamber, rock->y, target);
        int to_edge = (rock->y - 1) % (1 << SMALLEST_SHIFT) + 1;
        if (!(level < 0 ? step(chamber, rock, (int)OM_MIN(to_edge, rock->y - target))
                        : cross_block(chamber, rock, level)))
            return false;
    }
    return true;
}
