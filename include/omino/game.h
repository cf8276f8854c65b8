/* Games of falling tetrominoes. Cells are (x, y) from the bottom left. */
#ifndef OMINO_GAME_H
#define OMINO_GAME_H

#include "omino/base.h"

typedef enum omino_key {
    OMINO_KEY_LEFT = 0,
    OMINO_KEY_RIGHT = 1,
    OMINO_KEY_CW = 2,
    OMINO_KEY_DOWN = 3, /* one row; if that is refused, the piece locks */
    OMINO_KEY_DROP = 4
} omino_key;

typedef enum omino_game_phase {
    OMINO_PLAYING = 0,
    OMINO_LOST = 1,
    OMINO_QUEUE_ENDED = 2 /* a given queue ran out, which is no loss */
} omino_game_phase;

typedef struct omino_game omino_game;

/* Gives the index of one of the game's moves. */
typedef size_t omino_agent_fn(const omino_game *game, void *context);

#endif
