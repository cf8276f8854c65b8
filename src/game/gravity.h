/* When a person's piece falls and locks: gravity by level, and a lock delay with move reset. It
 * reads no clock: it only says how long to wait. agent/session.h does the waiting. */
#ifndef OM_GAME_GRAVITY_H
#define OM_GAME_GRAVITY_H

#include "game/keys.h"

/* A piece on the ground locks after this long. Moving it starts the wait again, but only so often
 * until it reaches a lower row. */
#define OM_LOCK_SECONDS 0.5
enum { OM_LOCK_RESETS = 15 };

/* Stands for a wait that goes on as it was. */
#define OM_SAME_WAIT (-1.0)

struct om_gravity {
    int lowest, resets;
};

/* For a piece that has just appeared, or been taken over. */
static inline struct om_gravity om_gravity_for(const struct om_game *game)
{
    return (struct om_gravity){.lowest = game->falling.y};
}

/* The seconds from now until gravity acts. */
double om_gravity_wait(const struct om_gravity *gravity, const struct om_game *game);

/* The key that gravity presses then. */
omino_key om_gravity_key(const struct om_game *game);

/* Presses a key, the person's or gravity's. Gives the new wait, or OM_SAME_WAIT. */
double om_gravity_press(struct om_gravity *gravity, struct om_game *game, omino_key key);

#endif
