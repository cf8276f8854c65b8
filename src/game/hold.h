/* The rule of hold. Put the held piece, if there is one, before the falling and the next ones.
 * Either of the first two can be played, and the other is then the first. */
#ifndef OM_GAME_HOLD_H
#define OM_GAME_HOLD_H

#include "game/form.h"

/* The pieces that matter to one placement. Each is OM_NO_PIECE if it is absent or unknown. */
struct om_hand {
    int held, falling, next;
};

/* The piece that the key `hold` brings. */
static inline int om_piece_after_hold(struct om_hand hand)
{
    return hand.held == OM_NO_PIECE ? hand.next : hand.held;
}

/* The first of the two choices. Searches carry it along, and need not ask if it is held. */
static inline int om_spare_piece(struct om_hand hand)
{
    return hand.held == OM_NO_PIECE ? hand.falling : hand.held;
}

/* How many of the falling and the next pieces a placement uses up. */
static inline int om_pieces_taken(struct om_hand hand, bool holds)
{
    return (hand.falling != OM_NO_PIECE) + (holds && hand.held == OM_NO_PIECE);
}

#endif
