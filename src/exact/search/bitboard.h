/* The fast way to count the completions of a walker's board on narrow targets. */
#ifndef OM_EXACT_SEARCH_BITBOARD_H
#define OM_EXACT_SEARCH_BITBOARD_H

#include "base/run.h"
#include "exact/search/walker.h"

enum {
    OM_SHAPE_SET_WORDS = 4,
    OM_BITBOARD_SHAPES = 64 * OM_SHAPE_SET_WORDS,
    OM_BITBOARD_PLACES = 512
};

/* Places run along the box's shorter side, with a wall after each line. A set of shapes has a bit
 * for each, in `words` words. */
struct om_bitboard {
    const struct om_region *region;
    bool by_rows, is_single; /* single: there is one of each piece */
    int line, place_count, span, words;
    uint64_t cells[OM_BITBOARD_SHAPES];   /* of each shape, from its first place on */
    uint8_t counters[OM_BITBOARD_SHAPES]; /* for each shape, the first of the same piece */
    uint64_t siblings[OM_BITBOARD_SHAPES * OM_SHAPE_SET_WORDS]; /* and the set of all of those */
    uint64_t fitting[8 * 256 * OM_SHAPE_SET_WORDS]; /* the set that each byte of a board allows */
};

/* Start from {0}. False if the region does not suit it. */
bool om_bitboard_prepare(struct om_bitboard *board, const struct om_region *region);

/* It knows of no least counts, and lets a filler lie anywhere. So it may find too many. */
static inline bool om_bitboard_is_exact(const struct om_region *region)
{
    return !region->surplus && !region->is_optional;
}

/* The result means nothing if the run is aborted. */
uint64_t om_bitboard_count(const struct om_bitboard *board, const struct om_walker *walker,
                           struct om_run *run);

/* True if the board has no completion and `*nodes` suffice to show that. They are counted down. */
bool om_bitboard_rules_out(const struct om_bitboard *board, const struct om_walker *walker,
                           uint64_t *nodes);

#endif
