/* Small puzzles with every feature, as users write them, and a search that tries each set of
 * placements. It shares no code with the solvers. */
#ifndef TESTS_SUPPORT_NAIVE_PUZZLES_H
#define TESTS_SUPPORT_NAIVE_PUZZLES_H

#include "support/puzzles.h"

/* Sets of cells have a bit for each cell of the grid. */
struct full_puzzle {
    char drawing[64], list[200];
    struct puzzle puzzle;
    omino_tiling *start;                /* or NULL */
    unsigned plain, optional, required; /* the cells drawn as #, ? and ! */
    bool is_free;                       /* every piece may turn and flip */
};

struct full_puzzle random_full_puzzle(struct om_random *random);
void full_puzzle_free(struct full_puzzle *it);

enum naive_goal { NAIVE_COVER, NAIVE_OVERHANGING_COVER, NAIVE_PACK_ALL, NAIVE_PACK_SOME };

struct naive_answer {
    bool is_start_bad;     /* it has more copies than the counts allow */
    int64_t errors, price; /* of the best cover that keeps the counts; -1 errors if there is none */
    int64_t highest_price; /* among those with no error */
    uint64_t perfect;      /* how many have none */
    uint64_t unique, unique_by_turns; /* if the pieces are free */
};

struct naive_answer naive_answer(const struct full_puzzle *it, enum naive_goal goal);

#endif
