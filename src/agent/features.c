#include "agent/features.h"

#include "base/error.h"

#include <math.h>

static const double smallest_weight = 1e-100, largest_weight = 1e100;

static const struct {
    const char *name;
    double spread;
} feature_table[OM_ALL_FEATURES] = {
    {"landing_height", 1.5},
    {"eroded_cells", 1.5},
    {"row_transitions", 2.5},
    {"column_transitions", 1.5},
    {"holes", 1},
    {"wells", 2},
    {"hole_depth", 3},
    {"rows_with_holes", 0.6},
    {"diversity", 0.8},
    {"bumpiness", 4},
    {"unit_steps", 1.6},
    {"peaks", 1.6},
    {"pits", 0.8},
    {"deep_pits", 0.6},
    {"no_place_o", 0.6},
    {"no_place_sz", 0.6},
    {"one_place_sz", 0.9},
    {"stack_height", 1.2},
    {"crowding", 3},
    {"edge_depth", 3},
    {"top_hole", 1.8},
    {"lid_gaps", 5},
    {"stacked_holes", 0.7},
};

const char *om_feature_name(enum om_feature feature)
{
    return feature_table[feature].name;
}

double om_feature_spread(enum om_feature feature)
{
    return feature_table[feature].spread;
}

static int units_per_one(enum om_feature feature)
{
    return feature == OM_LANDING_HEIGHT ? 2 : 1;
}

double om_feature_value(const struct om_features *features, enum om_feature feature)
{
    return (double)features->of[feature] / units_per_one(feature);
}

double om_real_weight(const struct om_weights *weights, enum om_feature feature)
{
    return om_weight_value(weights->of[feature]) * units_per_one(feature) / weights->scale;
}

/* The largest multiple of a power of ten that keeps twice `largest` within 16 bits. */
static double scale_for(double largest)
{
    double room = (INT16_MAX - 1) / 2.0 / largest, power = 1;
    while (power > room)
        power /= 10;
    while (power * 10 <= room)
        power *= 10;
    return power * floor(room / power);
}

omino_status om_weights_from(const double real[OM_ALL_FEATURES], struct om_weights *weights,
                             omino_error *error)
{
    double largest = 0;
    for (int i = 0; i < OM_ALL_FEATURES; i++) {
        if (!(fabs(real[i]) <= largest_weight))
            return om_bad_input(error, "the weight of %s must be a number from %g to %g",
                                om_feature_name(i), -largest_weight, largest_weight);
        largest = fmax(largest, fabs(real[i]));
    }
    double squares = 0;
    weights->rich = false;
    weights->scale = 2 * scale_for(fmax(largest, smallest_weight));
    for (int i = 0; i < OM_ALL_FEATURES; i++) {
        int16_t whole = (int16_t)lround(real[i] * weights->scale / units_per_one(i));
        weights->of[i] = om_weight_of(whole);
        weights->rich |= whole && i >= OM_FEATURE_COUNT;
        double effect = whole * units_per_one(i) * feature_table[i].spread;
        squares += effect * effect;
    }
    weights->spread = (int32_t)sqrt(squares);
    return OMINO_OK;
}
