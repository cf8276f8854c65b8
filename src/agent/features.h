/* The nine features of Dellacherie, Thiery and Scherrer, and weights on them. */
#ifndef OM_AGENT_FEATURES_H
#define OM_AGENT_FEATURES_H

#include "omino/base.h"

/* All but the first two are measured after full rows clear. Walls and floor count as filled. */
enum om_feature {
    OM_LANDING_HEIGHT,     /* the piece's bottom row, plus (its height - 1) / 2 */
    OM_ERODED_CELLS,       /* rows cleared, times the piece's cells in them */
    OM_ROW_TRANSITIONS,    /* changes between filled and empty along every row */
    OM_COLUMN_TRANSITIONS, /* the same up every column, into an empty sky */
    OM_HOLES,              /* empty cells with a filled one anywhere above */
    OM_WELLS,              /* for each empty cell between filled ones: 1 + the empty run below it */
    OM_HOLE_DEPTH,         /* filled cells with a hole anywhere below */
    OM_ROWS_WITH_HOLES,
    OM_DIVERSITY, /* how many of -2 to 2 occur as steps between neighbouring columns */
    OM_FEATURE_COUNT
};

/* Whole numbers, so the landing height is doubled. */
struct om_features {
    int16_t of[OM_FEATURE_COUNT];
};

/* A signed 16-bit number in the low half of a word and in the high half, as vectors multiply it. */
struct om_weight {
    uint32_t in_half[2];
};

static inline int om_weight_value(struct om_weight weight)
{
    return (int16_t)weight.in_half[0];
}

/* Whole numbers too, because rounding would break ties differently on different paths. A score is
 * the sum of their products with an om_features; it fits 32 bits on any board. */
struct om_weights {
    struct om_weight of[OM_FEATURE_COUNT];
    double scale; /* a score divided by this is in the units of the real weights */
};

/* Such as "landing_height". */
const char *om_feature_name(enum om_feature feature);

double om_feature_value(const struct om_features *features, enum om_feature feature);

/* Keeps about four digits of the largest weight, and as many decimals of the others. Weights that
 * have no more than that stay in exact proportion. */
omino_status om_weights_from(const double real[OM_FEATURE_COUNT], struct om_weights *weights,
                             omino_error *error);

#endif
