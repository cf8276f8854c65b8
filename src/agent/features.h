/* The nine features of Dellacherie, Thiery and Scherrer, fourteen more, and weights on them. */
#ifndef OM_AGENT_FEATURES_H
#define OM_AGENT_FEATURES_H

#include "omino/game.h"

/* docs/games.md defines them. */
enum om_feature {
    OM_LANDING_HEIGHT = OMINO_FEATURE_LANDING_HEIGHT,
    OM_ERODED_CELLS = OMINO_FEATURE_ERODED_CELLS,
    OM_ROW_TRANSITIONS = OMINO_FEATURE_ROW_TRANSITIONS,
    OM_COLUMN_TRANSITIONS = OMINO_FEATURE_COLUMN_TRANSITIONS,
    OM_HOLES = OMINO_FEATURE_HOLES,
    OM_WELLS = OMINO_FEATURE_WELLS,
    OM_HOLE_DEPTH = OMINO_FEATURE_HOLE_DEPTH,
    OM_ROWS_WITH_HOLES = OMINO_FEATURE_ROWS_WITH_HOLES,
    OM_DIVERSITY = OMINO_FEATURE_DIVERSITY,
    OM_FEATURE_COUNT, /* of those that omino_feature has; the rich ones follow */
    OM_BUMPINESS = OM_FEATURE_COUNT,
    OM_UNIT_STEPS,
    OM_PEAKS,
    OM_PITS,
    OM_DEEP_PITS,
    OM_NO_PLACE_O,
    OM_NO_PLACE_SZ,
    OM_ONE_PLACE_SZ,
    OM_STACK_HEIGHT,
    OM_CROWDING,
    OM_EDGE_DEPTH,
    OM_TOP_HOLE,
    OM_LID_GAPS,
    OM_STACKED_HOLES,
    OM_ALL_FEATURES
};

/* Whole numbers, so the landing height is doubled. */
struct om_features {
    int16_t of[OM_ALL_FEATURES];
};

/* A signed 16-bit number in the low half of a word and in the high half, as vectors multiply it. */
struct om_weight {
    uint32_t in_half[2];
};

static inline struct om_weight om_weight_of(int16_t value)
{
    uint32_t bits = (uint16_t)value;
    return (struct om_weight){{bits, bits << 16}};
}

static inline int om_weight_value(struct om_weight weight)
{
    return (int16_t)weight.in_half[0];
}

/* Whole numbers too, because rounding would break ties differently on different paths. A score is
 * the sum of their products with an om_features; it fits 32 bits on any board. */
struct om_weights {
    struct om_weight of[OM_ALL_FEATURES];
    bool rich;      /* has a rich feature a weight? If none has, they are not measured */
    int32_t spread; /* by about how much scores differ between the good moves of a piece */
    double scale;   /* a score divided by this is in the units of the real weights */
};

static inline int om_measured_features(const struct om_weights *weights)
{
    return weights->rich ? OM_ALL_FEATURES : OM_FEATURE_COUNT;
}

/* Such as "landing_height". */
const char *om_feature_name(enum om_feature feature);

/* By about how much it differs between the good moves of a piece. */
double om_feature_spread(enum om_feature feature);

double om_feature_value(const struct om_features *features, enum om_feature feature);

double om_real_weight(const struct om_weights *weights, enum om_feature feature);

/* Keeps about four digits of the largest weight, and as many decimals of the others. Weights that
 * have no more than that stay in exact proportion. */
omino_status om_weights_from(const double real[OM_ALL_FEATURES], struct om_weights *weights,
                             omino_error *error);

#endif
