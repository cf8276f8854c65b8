/* The fast way to count the completions of a walker's board, for narrow targets and few shapes. */
#ifndef OM_EXACT_BITBOARD_H
#define OM_EXACT_BITBOARD_H

#include "base/run.h"
#include "exact/walker.h"

enum { OM_BITBOARD_SHAPES = 64, OM_BITBOARD_PLACES = 512 };

/* Places run along the box's shorter side, with a wall after each line. */
struct om_bitboard {
    const struct om_region *region;
    bool by_rows, is_single; /* single: there is one of each piece */
    int line, place_count, span;
    uint64_t cells[OM_BITBOARD_SHAPES];    /* of each shape, from its first place on */
    uint64_t siblings[OM_BITBOARD_SHAPES]; /* the shapes of the same piece */
    uint8_t counters[OM_BITBOARD_SHAPES];  /* the first of those */
    uint64_t fitting[8][256];              /* the shapes that a byte of covered places allows */
};

/* False if the region does not suit it. */
bool om_bitboard_prepare(struct om_bitboard *board, const struct om_region *region);

/* The result means nothing if the run is aborted. */
uint64_t om_bitboard_count(const struct om_bitboard *board, const struct om_walker *walker,
                           struct om_run *run);

#endif
