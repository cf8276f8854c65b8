/* The ways in which a piece set can cover one cell.
 *
 * An option is a shape together with which of its cells lies on the given cell, so the tetrominoes
 * have 76. A set of options is a bit set, and every table here is derived from the shapes. */
#ifndef OM_TILE_CATALOG_H
#define OM_TILE_CATALOG_H

#include "base/memory.h"
#include "shape/pieces.h"

/* Option 0 stands for no piece, and has no cells. */
enum { OM_BARE = 0, OM_MAX_OPTIONS = UINT16_MAX };

/* Opposite sides differ in the lowest bit. */
enum om_side { OM_RIGHT, OM_LEFT, OM_DOWN, OM_UP, OM_SIDES };

struct om_offset {
    int16_t x, y;
};

static const struct om_offset om_side_steps[OM_SIDES] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

/* A shape's options are consecutive. The first stands for its anchor: its first cell in reading
 * order. */
struct om_option {
    uint16_t first, size;
    uint16_t shape, piece; /* indices into the piece set */
    struct om_offset from_anchor;
    int32_t near_start; /* where near_of lists its cells */
};

struct om_catalog {
    const omino_pieces *pieces;
    struct om_option *options;
    int option_count;
    uint16_t *first_of_shape;
    int words;             /* of a set of options */
    int reach;             /* how many rows or columns apart two cells of a piece can be */
    int smallest, largest; /* piece sizes */
    int size_gcd;
    int steps_per_search,
        steps_per_look; /* to value all options of a cell; to find those that fit */

    /* The near cells: all that options reach, relative to the given cell. They start with the cell
     * itself and its four neighbours, in the order of om_side. */
    int near_count;
    struct om_offset *near;
    uint64_t *touching; /* for each near cell, the options that cover it */
    uint16_t *near_of;
    int *near_index; /* of each step within `reach`, or -1 */
};

/* Leaves out pieces with no stock. The set must have fewer than OM_MAX_OPTIONS cells in all its
 * shapes. False when memory runs out. */
bool om_catalog_build(struct om_catalog *catalog, const omino_pieces *pieces, struct om_pool *pool);

/* For each option, how far its cell is from the anchor in an array with rows `stride` apart. */
int *om_catalog_offsets(const struct om_catalog *catalog, int stride, struct om_pool *pool);

/* The near cell at (x, y), or -1. */
int om_catalog_find_near(const struct om_catalog *catalog, int x, int y);

static inline const uint64_t *om_options_touching(const struct om_catalog *catalog, int near)
{
    return catalog->touching + (size_t)near * catalog->words;
}

/* The options that go on through a side. */
static inline const uint64_t *om_options_crossing(const struct om_catalog *catalog, int side)
{
    return om_options_touching(catalog, 1 + side);
}

static inline bool om_set_has(const uint64_t *set, int option)
{
    return set[option >> 6] >> (option & 63) & 1;
}

static inline void om_set_add(uint64_t *set, int option)
{
    set[option >> 6] |= UINT64_C(1) << (option & 63);
}

static inline void om_set_remove(uint64_t *set, int option)
{
    set[option >> 6] &= ~(UINT64_C(1) << (option & 63));
}

/* Loops over the members of a set, of which each word is read once. `break` ends only that word. */
// NOLINTBEGIN(bugprone-macro-parentheses): it declares its variables
#define OM_FOR_EACH_OPTION(option, set, words)                                                     \
    for (int each_word = 0, option = 0; each_word < (words); each_word++)                          \
        for (uint64_t each_rest = (set)[each_word];                                                \
             each_rest && ((option) = 64 * each_word + __builtin_ctzll(each_rest), true);          \
             each_rest &= each_rest - 1)
// NOLINTEND(bugprone-macro-parentheses)

#endif
