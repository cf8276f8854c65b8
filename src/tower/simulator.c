/* Moves rocks as the puzzle says: a jet pushes the rock sideways unless it is blocked, and then it
 * falls a row or comes to rest. This one source is compiled for each size of row.
 *
 * In a packed layout one word, the view, holds the rows from the rock's bottom up, so that a
 * collision is one AND. Each row has a spare top bit that counts as wall. A rock that leaves on the
 * right meets it, and so does one that leaves on the left, because a push rotates the word rather
 * than shifts it. Other layouts test the walls by the column, and the rock row by row. */
#include "tower/simulator.h"

enum { UNROLLED_STEPS = 4, PUZZLE_GAP = 3 };

/* Copied out of the chamber, since a store to a row could alias any field of it. */
struct scene {
    int row_bytes;
    bool packed;
    int width, spawn_gap, free_pushes;
    uint64_t walls;
    uint8_t *rows;
};

/* A falling rock. The lowest bit of `jets` blows next. */
struct motion {
    const struct om_rock *rock;
    uint64_t stance;
    int64_t y;
    uint64_t view, jets;
};

OM_ALWAYS_INLINE struct scene scene_of(const struct om_chamber *chamber, int row_bytes, bool packed)
{
    const struct om_tower_rules *rules = chamber->rules;
    uint64_t each_row = UINT64_MAX / om_low_bits(8 * row_bytes);
    return (struct scene){row_bytes,          packed,
                          rules->width,       rules->spawn_gap,
                          rules->free_pushes, ~(each_row * om_low_bits(rules->width)),
                          chamber->rows};
}

OM_ALWAYS_INLINE uint64_t row_at(const struct scene *scene, int64_t y)
{
    return om_load_bytes(scene->rows + y * scene->row_bytes, scene->row_bytes);
}

OM_ALWAYS_INLINE int16_t column_of(const struct scene *scene, const struct motion *motion)
{
    return (int16_t)(scene->packed
                         ? om_lowest_bit(motion->stance) - om_lowest_bit(motion->rock->packed)
                         : (int)motion->stance);
}

OM_ALWAYS_INLINE uint64_t overlap(const struct scene *scene, const struct om_rock *rock, uint64_t x,
                                  int64_t y)
{
    uint64_t cells = 0;
    for (int i = 0; i < OM_LEAST_ROCK_ROWS; i++)
        cells |= row_at(scene, y + i) >> x & rock->rows[i];
    for (int i = OM_LEAST_ROCK_ROWS; __builtin_expect(i < rock->height, false); i++)
        cells |= row_at(scene, y + i) >> x & rock->rows[i];
    return cells;
}

/* The jets would make a branch unpredictable, so this asks for a conditional move. */
OM_ALWAYS_INLINE uint64_t either(bool condition, uint64_t if_true, uint64_t if_false)
{
    return __builtin_expect_with_probability(condition, true, 0.5) ? if_true : if_false;
}

OM_ALWAYS_INLINE void push(const struct scene *scene, struct motion *motion)
{
    uint64_t stance = motion->stance, goes_right = motion->jets & 1, pushed, blocked;
    motion->jets >>= 1;
    if (scene->packed) {
        pushed = either(goes_right, stance << 1, stance >> 1 | stance << 63);
        blocked = pushed & (motion->view | scene->walls);
    } else {
        uint64_t last_column = scene->width - motion->rock->width, way = 2 * goes_right - 1;
        pushed = either(stance + way > last_column, stance, stance + way);
        blocked = overlap(scene, motion->rock, pushed, motion->y);
    }
    motion->stance = either(blocked, stance, pushed);
}

/* False if the rock has come to rest. */
OM_ALWAYS_INLINE bool fall(const struct scene *scene, struct motion *motion)
{
    if (scene->packed) {
        uint64_t lower = motion->view << 8 * scene->row_bytes | row_at(scene, motion->y - 1);
        if (motion->stance & lower)
            return false;
        motion->view = lower;
    } else if (overlap(scene, motion->rock, motion->stance, motion->y - 1)) {
        return false;
    }
    motion->y--;
    return true;
}

/* Falls and pushes by turns, from just after a push. True on reaching row `target`, before the push
 * there, and false if the rock comes to rest above it. */
OM_ALWAYS_INLINE bool descend(const struct scene *scene, struct motion *motion, int64_t target)
{
    while (fall(scene, motion)) {
        if (motion->y == target)
            return true;
        push(scene, motion);
    }
    return false;
}

/* The same for a new rock. Most land in their first steps, which a packed layout writes out: there
 * the jet's bit and the row's offset are constants. */
OM_ALWAYS_INLINE bool descend_anew(const struct scene *scene, struct motion *motion, int64_t target)
{
    if (!scene->packed)
        return descend(scene, motion, target);
#pragma GCC unroll UNROLLED_STEPS
    for (int i = 0; i < UNROLLED_STEPS; i++) {
        if (!fall(scene, motion))
            return false;
        push(scene, motion);
    }
    return descend(scene, motion, target);
}

OM_ALWAYS_INLINE void land(const struct scene *scene, const struct motion *motion)
{
    uint8_t *rows = scene->rows + motion->y * scene->row_bytes;
    if (scene->packed) {
        om_store_bytes(rows, 8, motion->view | motion->stance);
        return;
    }
    for (int i = 0; i < motion->rock->height; i++)
        om_store_bytes(rows + i * scene->row_bytes, scene->row_bytes,
                       row_at(scene, motion->y + i) | motion->rock->rows[i] << motion->stance);
}

OM_ALWAYS_INLINE uint32_t jet_after(uint32_t jet, int64_t pushes, uint32_t lap)
{
    jet += (uint32_t)pushes;
    return __builtin_expect(jet < lap, true) ? jet : jet % lap;
}

OM_ALWAYS_INLINE bool step(const struct om_chamber *chamber, struct scene scene,
                           struct om_place *rock, int steps)
{
    const struct om_rock *shape = &chamber->rules->rocks[rock->shape];
    struct motion motion = {shape, om_stance(shape, scene.packed, rock->x), rock->y,
                            om_load_bytes(om_chamber_rows_from(chamber, rock->y), 8),
                            om_jets_from(chamber->jets, rock->jet)};
    push(&scene, &motion);
    bool falls_on = descend(&scene, &motion, rock->y - steps);
    rock->jet = jet_after(rock->jet, rock->y - motion.y + !falls_on, chamber->lap);
    rock->x = column_of(&scene, &motion);
    rock->y = (int32_t)motion.y;
    return falls_on;
}

OM_ALWAYS_INLINE bool drop_near(struct om_chamber *chamber, struct scene scene, int count,
                                const struct om_watch *watch, struct om_place *landings,
                                struct om_place *falling)
{
    const uint8_t *jets = chamber->jets;
    uint8_t *first_gain =
        chamber->batches[chamber->rocks / OM_BATCH_ROCKS].gains + chamber->rocks % OM_BATCH_ROCKS;
    uint8_t *gain = first_gain;
    int64_t height = chamber->height, lowest = chamber->lowest_landed;
    uint32_t jet = chamber->jet, lap = chamber->lap;
    const struct om_rock *rock = &chamber->rules->rocks[chamber->shape];
    bool falls_on = false;
    do {
        uint64_t coming = om_jets_from(jets, jet);
        int64_t spawn_y = height + 1 + scene.spawn_gap;
        struct motion motion = {rock, rock->after_free[coming % (1 << OM_MAX_FREE_PUSHES)],
                                spawn_y - scene.free_pushes + 1, 0, coming >> scene.free_pushes};
        if (__builtin_expect(descend_anew(&scene, &motion, spawn_y - OM_JETS_AT_ONCE), false)) {
            *falling = (struct om_place){(int32_t)motion.y, jet_after(jet, OM_JETS_AT_ONCE, lap),
                                         rock->shape, column_of(&scene, &motion)};
            falls_on = true;
            break;
        }
        land(&scene, &motion);
        jet = jet_after(jet, spawn_y - motion.y + 1, lap);
        if (landings)
            *landings++ =
                (struct om_place){(int32_t)motion.y, jet, rock->shape, column_of(&scene, &motion)};
        int64_t rise = OM_MAX(motion.y - height + rock->height - 1, 0);
        *gain++ = (uint8_t)rise;
        height += rise;
        lowest = OM_MIN(lowest, motion.y);
        rock = rock->next;
    } while (!om_is_watched(watch, rock, jet) && gain != first_gain + count);
    chamber->rocks += gain - first_gain;
    chamber->height = height;
    chamber->lowest_landed = lowest;
    chamber->jet = jet;
    chamber->shape = rock->shape;
    return falls_on;
}

#define SIMULATOR(name, row_bytes, packed)                                                         \
    static bool name##_drop_near(struct om_chamber *chamber, int count,                            \
                                 const struct om_watch *watch, struct om_place *landings,          \
                                 struct om_place *falling)                                         \
    {                                                                                              \
        return drop_near(chamber, scene_of(chamber, row_bytes, packed), count, watch, landings,    \
                         falling);                                                                 \
    }                                                                                              \
    static bool name##_step(const struct om_chamber *chamber, struct om_place *rock, int steps)    \
    {                                                                                              \
        return step(chamber, scene_of(chamber, row_bytes, packed), rock, steps);                   \
    }                                                                                              \
    static const struct om_simulator name = {name##_drop_near, name##_step}

SIMULATOR(packed_8, 1, true);
SIMULATOR(packed_16, 2, true);
SIMULATOR(plain_16, 2, false);
SIMULATOR(plain_32, 4, false);
SIMULATOR(plain_64, 8, false);

/* With the puzzle's gap as a constant, and no landings to note, the loop fits in the registers. */
static bool puzzle_drop_near(struct om_chamber *chamber, int count, const struct om_watch *watch,
                             struct om_place *landings, struct om_place *falling)
{
    if (landings)
        return packed_8_drop_near(chamber, count, watch, landings, falling);
    struct scene scene = scene_of(chamber, 1, true);
    scene.spawn_gap = PUZZLE_GAP;
    scene.free_pushes = PUZZLE_GAP + 1;
    return drop_near(chamber, scene, count, watch, NULL, falling);
}

const struct om_simulator *om_simulator_for(const struct om_tower_rules *rules)
{
    static const struct om_simulator puzzle = {puzzle_drop_near, packed_8_step};
    if (rules->row_bytes == 1 && rules->spawn_gap == PUZZLE_GAP)
        return &puzzle;
    if (rules->packed)
        return rules->row_bytes == 1 ? &packed_8 : &packed_16;
    return rules->row_bytes == 2 ? &plain_16 : rules->row_bytes == 4 ? &plain_32 : &plain_64;
}
