/* What a bot knows of its game: no waiting garbage, and nothing of the opponent. */
#ifndef OM_AGENT_VERSUS_POSITION_H
#define OM_AGENT_VERSUS_POSITION_H

#include "game/game.h"
#include "game/guideline.h"

enum { OM_MAX_KNOWN_PIECES = 4096 };

struct om_position {
    struct om_board board;
    struct om_streak streak;
    uint8_t hold; /* or OM_NO_PIECE */
    uint8_t bag;  /* a bit for each piece that is left in it after the queue; 0 if no 7-bag deals */
    int queue_length;
    uint8_t queue[OM_MAX_KNOWN_PIECES]; /* the falling piece first */
};

void om_position_of(const struct om_game *game, struct om_position *position);

static inline struct om_hand om_position_hand(const struct om_position *position)
{
    return (struct om_hand){position->hold,
                            position->queue_length > 0 ? position->queue[0] : OM_NO_PIECE,
                            position->queue_length > 1 ? position->queue[1] : OM_NO_PIECE};
}

/* What is left of a position's bag after a piece. If it lacked the piece, a new one has begun. */
static inline uint8_t om_bag_after(uint8_t bag, int piece)
{
    unsigned left = (bag >> piece & 1 ? bag : OM_FULL_BAG) & ~(1U << piece);
    return !bag ? 0 : left ? left : OM_FULL_BAG;
}

/* False if the queue is full. */
bool om_position_add_piece(struct om_position *position, int piece);

/* Locks the falling piece, or the one that hold brings. Refuses any other, and one that does not
 * fit. How it got there is not checked, since front ends differ in that. If the held piece is
 * played before the falling one is known, that one will come first in the queue, which leaves the
 * same choices as on hold. */
omino_status om_position_play(struct om_position *position, const struct om_setup *setup,
                              struct om_pose placement, omino_error *error);

#endif
