/* Colouring arguments, such as the one about dominoes on a chessboard without two corners. */
#ifndef OM_PROBLEM_COLOURING_H
#define OM_PROBLEM_COLOURING_H

#include "shape/grid.h"
#include "shape/pieces.h"

enum { OM_MOST_COLOURS = 16 };

enum om_pattern { OM_DIAGONALS, OM_ANTIDIAGONALS, OM_COLUMNS, OM_ROWS, OM_DOTS, OM_PATTERNS };

/* No piece has more than `most` in every `of` cells marked. */
struct om_marked_share {
    int most, of;
};

/* For each period and pattern: the quota when one colour is marked, and when all the others are. */
struct om_colourings {
    int longest_period;
    struct om_marked_share quotas[OM_MOST_COLOURS + 1][OM_PATTERNS][2];
};

struct om_imbalance {
    int64_t errors; /* that it forces; 0 if no colouring forces any */
    enum om_pattern pattern;
    int period;
    bool marks_others;
    struct om_marked_share quota;
    int64_t marked, unmarked;
};

/* `stock` has an entry for each piece. */
void om_colourings_build(struct om_colourings *colourings, const omino_pieces *pieces,
                         const int64_t *stock);

struct om_imbalance om_worst_imbalance(const struct om_colourings *colourings,
                                       const omino_grid *target, bool overhang);

#endif
