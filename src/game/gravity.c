#include "game/gravity.h"

#include <math.h>

static bool waits_to_lock(const struct om_game *game)
{
    return game->setup->rules->has_lock_delay && game->phase == OMINO_PHASE_PLAYING &&
           om_game_dropped(game, game->falling).y == game->falling.y;
}

double om_gravity_wait(const struct om_gravity *gravity, const struct om_game *game)
{
    if (waits_to_lock(game))
        return gravity->resets > OM_LOCK_RESETS ? 0 : OM_LOCK_SECONDS;
    int steps = game->setup->rules->has_attack ? om_level_at(game->setup, game->lines) - 1 : 0;
    /* The guideline's seconds for a row: 1 at level 1, and 7 ms at level 15. */
    return pow(0.8 - 0.007 * steps, steps);
}

omino_key om_gravity_key(const struct om_game *game)
{
    return waits_to_lock(game) ? OMINO_KEY_DROP : OMINO_KEY_DOWN;
}

/* The wait starts again with each row down, and with each move that begins or ends on the ground,
 * until the resets are used up. Moves in the air leave it running. */
double om_gravity_press(struct om_gravity *gravity, struct om_game *game, omino_key key)
{
    struct om_game before = *game;
    om_game_press(game, key);
    if (game->pieces > before.pieces || game->can_hold != before.can_hold) {
        *gravity = om_gravity_for(game);
        return om_gravity_wait(gravity, game);
    }
    struct om_pose from = before.falling, to = game->falling;
    if (from.turns == to.turns && from.x == to.x && from.y == to.y)
        return OM_SAME_WAIT;
    if (to.y < gravity->lowest)
        *gravity = om_gravity_for(game);
    else if (waits_to_lock(&before) && ++gravity->resets > OM_LOCK_RESETS && waits_to_lock(game))
        return OM_SAME_WAIT;
    bool starts_again = key == OMINO_KEY_DOWN || waits_to_lock(&before) || waits_to_lock(game);
    return starts_again ? om_gravity_wait(gravity, game) : OM_SAME_WAIT;
}
