/* Which turns are spins. Keys and move generators both ask here. */
#ifndef OM_GAME_SPIN_H
#define OM_GAME_SPIN_H

#include "game/board.h"
#include "game/kicks.h"
#include "omino/game.h"

/* Each allows the spins of those before it. */
enum om_spins {
    OM_NO_SPINS,
    OM_T_SPINS,   /* a T with three of its corners blocked */
    OM_ALL_MINIS, /* and as a mini, any piece that cannot move left, right, up or down */
    OM_ALL_SPINS  /* and those are full, but for a T */
};

/* As rules files have them; NULL past the last. */
const char *om_spins_name(int spins);

static inline bool om_can_spin(enum om_spins spins, int piece)
{
    return spins >= (piece == OM_PIECE_T ? OM_T_SPINS : OM_ALL_MINIS);
}

/* The spin of a piece that `kick` has just turned into `pose`. */
omino_spin om_spin_after_turn(enum om_spins spins, const struct om_forms *forms,
                              const struct om_board *board, struct om_pose pose,
                              struct om_kick kick);

#endif
