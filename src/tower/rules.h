/* What fixes a tower besides its jets: the chamber's width, the rocks, and where they appear. */
#ifndef OM_TOWER_RULES_H
#define OM_TOWER_RULES_H

#include "omino/tower.h"
#include "shape/shape.h"

enum { OM_MAX_TOWER_WIDTH = 64, OM_MAX_SPAWN_GAP = 10000 };
enum { OM_PUZZLE_ROCKS = 5, OM_MAX_FREE_PUSHES = 4 };

/* Lower rocks get empty rows on top, so that the usual ones are all tested without a loop. */
enum { OM_LEAST_ROCK_ROWS = 4 };

/* Bit x of a row is column x. */
struct om_rock {
    const uint64_t *rows; /* from the bottom up, at column 0 */
    uint64_t packed;      /* the same rows in one word, if the rules are packed */
    const struct om_rock *next;
    int shape; /* its index */
    int width, height;
    uint8_t watch_bit;                            /* stands for its shape in an om_watch */
    uint64_t after_free[1 << OM_MAX_FREE_PUSHES]; /* its stance, by the jets that it meets first */
};

/* How the simulator holds a rock's column: as the packed word moved there, or as a number. */
static inline uint64_t om_stance(const struct om_rock *rock, bool packed, int x)
{
    return packed ? rock->packed << x : (uint64_t)x;
}

struct om_tower_rules {
    int width, spawn_x, spawn_gap;
    int rock_count, tallest;
    int free_pushes; /* made before a rock can touch anything but the walls */
    int row_bytes;   /* 1, 2, 4 or 8 */
    bool packed;     /* every rock fits in a word, whose rows have a bit to spare for the walls */
    struct om_rock *rocks; /* release with free() */
};

/* The five rocks of the puzzle. */
extern const struct om_shape om_puzzle_rocks[OM_PUZZLE_ROCKS];

/* The options must be in range, and every rock must fit at the spawn. False when memory runs
 * out. */
bool om_tower_rules_start(struct om_tower_rules *rules, const omino_tower_options *options,
                          const struct om_shape *shapes, int count);

#endif
