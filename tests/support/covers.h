/* Planted puzzles, and covers by the best method that are recounted from their placements. */
#ifndef TESTS_SUPPORT_COVERS_H
#define TESTS_SUPPORT_COVERS_H

#include "omino/tile.h"
#include "support/puzzles.h"

#define ALL_SHAPES "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19"
#define NO_O_OR_I "J,L,S,T,Z"

struct planted {
    struct puzzle puzzle;
    omino_tiling *solution;
};

struct planted plant(int width, int height, double density, const char *pieces, uint64_t seed);

/* Leaves in stock exactly the pieces that were planted. */
void limit_to_planted(struct planted planted);
void planted_free(struct planted planted);

struct puzzle noise_puzzle(int side, int percent, const char *pieces, uint64_t seed);

/* A run that no clock ends, so that a slow build gives the same result. `work` may be 0 only for a
 * puzzle that is solved to the end. */
omino_run untimed_run(int threads, uint64_t work);

/* Fails the test unless the tiling keeps the rules and its summary is true to it. */
omino_tiling *checked_tiling(struct puzzle puzzle, bool overhang, const omino_run *run);
omino_summary checked_cover(struct puzzle puzzle, bool overhang, uint64_t work);

#endif
