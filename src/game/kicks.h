/* A kick table says where a turn takes a piece. Its kicks are tried in order, and the first that
 * fits is taken. They move the centre of srs.h, with y up, as in solution-finder's tables. */
#ifndef OM_GAME_KICKS_H
#define OM_GAME_KICKS_H

#include "game/form.h"

enum { OM_MAX_KICKS = 24, OM_MAX_KICK_LENGTH = 8 };

struct om_kick {
    int8_t x, y;
    bool makes_full; /* a T-spin that would be a mini */
};

/* Unused kicks are zero, so that equal turns have equal bytes. */
struct om_turn {
    uint8_t count; /* 0 if there is no such turn */
    struct om_kick kicks[OM_MAX_KICKS];
};

/* It has every quarter turn, and every half turn or none. */
struct om_kicks {
    struct om_turn of[OM_TETROMINOES][OM_TURN_COUNT][OM_TURN_COUNT]; /* by piece, from and to */
};

static inline bool om_has_half_turns(const struct om_kicks *kicks)
{
    return kicks->of[0][0][2].count;
}

#endif
