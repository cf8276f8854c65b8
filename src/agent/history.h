/* A game as its start and its moves. A game is a plain value that holds its own random numbers, so
 * playing the moves again gives every position, and undo needs no more than that. */
#ifndef OM_AGENT_HISTORY_H
#define OM_AGENT_HISTORY_H

#include "game/paint.h"

enum { OM_MAX_RECORDED = 100000 };

/* A position to start from. */
struct om_situation {
    struct om_board board; /* of the setup's size, with no full row */
    struct om_paint paint;
    const uint8_t *queue; /* borrowed; NULL leaves the pieces to the seed */
    size_t queue_length;
    uint8_t hold; /* or OM_NO_PIECE */
    struct om_streak streak;
};

struct om_recorded_move {
    struct om_pose placement;
    bool holds; /* first; the piece does not tell, since hold may bring one of its kind */
};

/* Start from {0}. Release `moves` with free(). */
struct om_history {
    struct om_game start;
    struct om_paint paint; /* of the start */
    struct om_recorded_move *moves;
    size_t count, capacity;
    bool is_cut; /* later moves are missing: there were too many, or memory ran out */
};

/* Drops any moves, and starts game `number` of the seed. With no situation, the board is empty. */
void om_history_start(struct om_history *history, const struct om_setup *setup,
                      const struct om_situation *situation, uint64_t seed, uint64_t number);

void om_history_add(struct om_history *history, struct om_recorded_move move);

/* Does what is left once a piece has locked: paints it, and if the queue has ended brings out the
 * held piece. */
void om_follow_lock(struct om_game *game, struct om_paint *paint);

/* Plays a move of the history on the position before it. */
void om_play_again(struct om_game *game, struct om_paint *paint, struct om_recorded_move move);

#endif
