/* The rules of a match, apart from any bot. */
#ifndef OM_AGENT_VERSUS_REFEREE_H
#define OM_AGENT_VERSUS_REFEREE_H

#include "game/game.h"

/* Refuses a placement that keys cannot lock with just its spin, and says why. It presses the keys
 * one by one, and so does not rely on the move generator that our own bot uses. */
omino_status om_check_placement(const struct om_game *game, struct om_pose placement,
                                omino_error *error);

/* The same, whatever spin the placement names: it is given the best one that keys can. */
omino_status om_judge_placement(const struct om_game *game, struct om_pose *placement,
                                omino_error *error);

/* Once both sides have placed a piece, what each has sent starts to wait for the other. */
void om_exchange_garbage(struct om_game *first, struct om_game *second, struct om_random *random);

#endif
