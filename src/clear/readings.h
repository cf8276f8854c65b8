/* Finds the pieces in a drawing of a set-up, in which they have their colours and the stack is
 * grey. */
#ifndef OM_CLEAR_READINGS_H
#define OM_CLEAR_READINGS_H

#include "clear/layout.h"
#include "game/paint.h"

enum { OM_MAX_READINGS = 32 };

/* The layouts point to `board`, so this is not to be copied. */
struct om_readings {
    struct om_board board;
    struct om_pc_layout layouts[OM_MAX_READINGS];
    int count;
};

/* Gives each way to cut the colours into pieces that can be built, or if there is none, one that
 * cannot. The message of a refusal goes on from "the drawing". */
omino_status om_find_readings(const struct om_controls *controls, const struct om_paint *paint,
                              struct om_readings *readings, omino_error *error);

#endif
