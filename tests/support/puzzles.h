/* Small targets and piece sets for the exact solvers, and naive searches that share no code with
 * them. */
#ifndef TESTS_SUPPORT_PUZZLES_H
#define TESTS_SUPPORT_PUZZLES_H

#include "base/random.h"
#include "shape/tiling.h"

struct puzzle {
    omino_grid *target;
    omino_pieces *pieces;
};

/* A few pieces of 1 to 5 cells, with any moves and stocks, on a grid of at most `most_cells` cells,
 * which is at most 64. Many of the targets are symmetric. */
struct puzzle random_puzzle(struct om_random *random, int most_cells);

/* From a target and a list of pieces, as the command takes them. */
struct puzzle read_puzzle(const char *target, const char *pieces);
void puzzle_free(struct puzzle puzzle);

omino_grid *noisy_target(struct om_random *random, int width, int height, int percent);

/* A bit for each cell of a grid of up to 32. */
unsigned cells_under(struct puzzle puzzle, struct om_placement at);

/* Bit 0 of `move` mirrors x, bit 1 mirrors y, and then bit 2 swaps the two. */
struct om_cell moved_cell(int move, int x, int y, int width, int height);

/* Fails the test if the pieces overlap, exceed their stock or lie where they may not. */
int64_t recount_errors(struct puzzle puzzle, const struct om_placement *placements, int64_t count,
                       bool overhang);

struct naive_best {
    int errors, pieces;
};

struct naive_counts {
    uint64_t all, unique;
};

/* The fewest errors, and the fewest pieces that leave no more, on a grid of up to 80 cells. */
struct naive_best naive_best_cover(struct puzzle puzzle, bool overhang);

/* On a grid of up to 64 cells. */
struct naive_counts naive_count(struct puzzle puzzle);

#endif
