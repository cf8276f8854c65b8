/* What the versus agent values. A position is worth the attack on the way to it, plus a weight for
 * each of these terms. docs/versus.md defines them. */
#ifndef OM_AGENT_VERSUS_TERMS_H
#define OM_AGENT_VERSUS_TERMS_H

#include "omino/base.h"

enum om_term {
    /* The board as it is. */
    OM_TERM_HEIGHT,
    OM_TERM_DANGER,
    OM_TERM_SPAWN_DANGER,

    /* Its T-slots. */
    OM_TERM_DOUBLE_SLOT,
    OM_TERM_SUPER_SLOT,
    OM_TERM_TRIPLE_SLOT,
    OM_TERM_SECOND_SLOT,
    OM_TERM_SLOT_GAPS,
    OM_TERM_READY_SLOT,
    OM_TERM_SLOT_WAIT,

    /* The board without the rows that those slots will clear. */
    OM_TERM_HOLES,
    OM_TERM_HOLE_ROWS,
    OM_TERM_ROOFS,
    OM_TERM_TUCKS,
    OM_TERM_COVER,
    OM_TERM_TOP_COVER,
    OM_TERM_TRANSITIONS,
    OM_TERM_AREA,
    OM_TERM_MIDDLE_AREA,
    OM_TERM_EDGE_AREA,
    OM_TERM_PARITY,
    OM_TERM_BUMPS,
    OM_TERM_CLIFFS,
    OM_TERM_FLATS,
    OM_TERM_PITS,
    OM_TERM_SHAFTS,
    OM_TERM_NOTCH,
    OM_TERM_BACKED_NOTCH,
    OM_TERM_READY_NOTCH,
    OM_TERM_WELL_DEPTH,
    OM_TERM_WELL_ROWS,
    OM_TERM_READY_WELL,
    OM_TERM_WELL_AT_0,
    OM_TERM_WELL_AT_1,
    OM_TERM_WELL_AT_2,
    OM_TERM_WELL_AT_3,
    OM_BOARD_TERMS,

    /* The rest of the position. */
    OM_TERM_BACK_TO_BACK = OM_BOARD_TERMS,
    OM_TERM_COMBO,
    OM_TERM_SPARE_T,
    OM_TERM_SPARE_I,

    /* Each placement on the way to it. */
    OM_TERM_SINGLE,
    OM_TERM_DOUBLE,
    OM_TERM_TRIPLE,
    OM_TERM_QUAD,
    OM_TERM_SPIN_SINGLE,
    OM_TERM_SPIN_DOUBLE,
    OM_TERM_SPIN_TRIPLE,
    OM_TERM_MINI,
    OM_TERM_WASTED_T,
    OM_TERM_WASTED_I,
    OM_TERM_RISK,
    OM_TERM_COUNT
};

enum {
    OM_ROW_OF_ATTACK = 1000, /* the unit of weights and values */
    OM_LARGEST_TERM_WEIGHT = 30,
    OM_SAFE_HEIGHT = 6, /* danger is the square of the rows above it */
    OM_SAFE_SPAWN_HEIGHT = 12
};

struct om_term_weights {
    int16_t of[OM_TERM_COUNT];
};

/* Such as "double_slot". */
const char *om_term_name(enum om_term term);

/* The weight that tuning starts from. */
double om_term_guess(enum om_term term);

/* A change to its weight that matters about as much as that of any other. */
double om_term_step(enum om_term term);

/* The weights of `best`. */
struct om_term_weights om_tuned_term_weights(void);

/* From weights in rows of attack, of which three decimals are kept. */
omino_status om_term_weights_from(const double real[OM_TERM_COUNT], struct om_term_weights *weights,
                                  omino_error *error);

#endif
