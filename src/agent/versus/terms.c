#include "agent/versus/terms.h"

#include "base/error.h"

#include <math.h>

/* The weights were tuned for attack; docs/versus.md gives the commands. */
static const struct {
    const char *name;
    double guess, step, weight;
} term_table[OM_TERM_COUNT] = {
    [OM_TERM_HEIGHT] = {"height", -0.05, 0.06, -0.441},
    [OM_TERM_DANGER] = {"danger", -0.015, 0.008, -0.028},
    [OM_TERM_SPAWN_DANGER] = {"spawn_danger", -0.08, 0.04, -0.183},
    [OM_TERM_DOUBLE_SLOT] = {"double_slot", 3.6, 0.5, 2.078},
    [OM_TERM_SUPER_SLOT] = {"super_slot", 3.6, 0.7, 3.425},
    [OM_TERM_TRIPLE_SLOT] = {"triple_slot", 5.5, 0.9, 5.161},
    [OM_TERM_SECOND_SLOT] = {"second_slot", 3, 0.6, 0.503},
    [OM_TERM_SLOT_GAPS] = {"slot_gaps", -0.25, 0.07, -0.381},
    [OM_TERM_READY_SLOT] = {"ready_slot", 0.3, 0.3, 1.246},
    [OM_TERM_SLOT_WAIT] = {"slot_wait", -0.08, 0.05, -0.187},
    [OM_TERM_HOLES] = {"holes", -0.3, 0.15, -0.421},
    [OM_TERM_HOLE_ROWS] = {"hole_rows", -0.8, 0.3, -0.643},
    [OM_TERM_ROOFS] = {"roofs", -1, 0.35, -0.518},
    [OM_TERM_TUCKS] = {"tucks", 0.4, 0.25, 0.542},
    [OM_TERM_COVER] = {"cover", -0.1, 0.07, 0.005},
    [OM_TERM_TOP_COVER] = {"top_cover", -0.12, 0.08, -0.315},
    [OM_TERM_TRANSITIONS] = {"transitions", -0.1, 0.05, -0.287},
    [OM_TERM_AREA] = {"area", 0.06, 0.025, 0.102},
    [OM_TERM_MIDDLE_AREA] = {"middle_area", 0, 0.025, -0.055},
    [OM_TERM_EDGE_AREA] = {"edge_area", 0, 0.04, 0.332},
    [OM_TERM_PARITY] = {"parity", -0.05, 0.06, 0.125},
    [OM_TERM_BUMPS] = {"bumps", -0.1, 0.06, -0.243},
    [OM_TERM_CLIFFS] = {"cliffs", -0.08, 0.07, -0.026},
    [OM_TERM_FLATS] = {"flats", 0.03, 0.08, 0.081},
    [OM_TERM_PITS] = {"pits", -0.25, 0.2, -0.148},
    [OM_TERM_SHAFTS] = {"shafts", -0.25, 0.15, 0.198},
    [OM_TERM_NOTCH] = {"notch", 0.3, 0.25, 0.175},
    [OM_TERM_BACKED_NOTCH] = {"backed_notch", 0.3, 0.25, -0.291},
    [OM_TERM_READY_NOTCH] = {"ready_notch", 0.3, 0.25, 0.56},
    [OM_TERM_WELL_DEPTH] = {"well_depth", 0.05, 0.1, -0.366},
    [OM_TERM_WELL_ROWS] = {"well_rows", 0.25, 0.12, 0.013},
    [OM_TERM_READY_WELL] = {"ready_well", 0.2, 0.3, 0.255},
    [OM_TERM_WELL_AT_0] = {"well_at_0", -0.5, 0.4, -0.397},
    [OM_TERM_WELL_AT_1] = {"well_at_1", -0.5, 0.4, -1.006},
    [OM_TERM_WELL_AT_2] = {"well_at_2", 0.1, 0.3, -0.133},
    [OM_TERM_WELL_AT_3] = {"well_at_3", 0.1, 0.3, -0.363},
    [OM_TERM_BACK_TO_BACK] = {"back_to_back", 1.2, 0.45, 1.809},
    [OM_TERM_COMBO] = {"combo", 0.15, 0.2, 1.037},
    [OM_TERM_SPARE_T] = {"spare_t", 1.2, 0.4, 1.082},
    [OM_TERM_SPARE_I] = {"spare_i", 0.5, 0.3, 0.919},
    [OM_TERM_SINGLE] = {"single", -1.2, 0.4, -0.237},
    [OM_TERM_DOUBLE] = {"double", -2, 0.5, -0.453},
    [OM_TERM_TRIPLE] = {"triple", -2.5, 0.6, -1.158},
    [OM_TERM_QUAD] = {"quad", -1, 0.6, -0.652},
    [OM_TERM_SPIN_SINGLE] = {"spin_single", -1, 0.5, -0.39},
    [OM_TERM_SPIN_DOUBLE] = {"spin_double", 0, 0.5, -1.082},
    [OM_TERM_SPIN_TRIPLE] = {"spin_triple", 0, 0.7, -1.495},
    [OM_TERM_MINI] = {"mini", -0.8, 0.5, -0.131},
    [OM_TERM_WASTED_T] = {"wasted_t", -1, 0.45, -0.341},
    [OM_TERM_WASTED_I] = {"wasted_i", -0.2, 0.3, 0.55},
    [OM_TERM_RISK] = {"risk", -0.003, 0.003, -0.009},
};

const char *om_term_name(enum om_term term)
{
    return term_table[term].name;
}

double om_term_guess(enum om_term term)
{
    return term_table[term].guess;
}

double om_term_step(enum om_term term)
{
    return term_table[term].step;
}

struct om_term_weights om_tuned_term_weights(void)
{
    struct om_term_weights weights;
    for (int i = 0; i < OM_TERM_COUNT; i++)
        weights.of[i] = (int16_t)lround(term_table[i].weight * OM_ROW_OF_ATTACK);
    return weights;
}

omino_status om_term_weights_from(const double real[OM_TERM_COUNT], struct om_term_weights *weights,
                                  omino_error *error)
{
    for (int i = 0; i < OM_TERM_COUNT; i++) {
        if (!(fabs(real[i]) <= OM_LARGEST_TERM_WEIGHT))
            return om_bad_input(error, "the weight of %s must be a number from %d to %d",
                                om_term_name(i), -OM_LARGEST_TERM_WEIGHT, OM_LARGEST_TERM_WEIGHT);
        weights->of[i] = (int16_t)lround(real[i] * OM_ROW_OF_ATTACK);
    }
    return OMINO_OK;
}
