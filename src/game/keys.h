/* Playing by keys, under the rules that have them. */
#ifndef OM_GAME_KEYS_H
#define OM_GAME_KEYS_H

#include "game/game.h"

/* Enough to visit every pose, and to press one key in vain in each row. */
enum { OM_MAX_KEYS = 4096 };

struct om_keys {
    int count;
    uint8_t keys[OM_MAX_KEYS]; /* each an omino_key */
};

const char *om_key_name(omino_key key);

/* Moves `pose` as the key would, but never locks or holds it; false if the key is refused. */
bool om_game_move(const struct om_game *game, struct om_pose *pose, omino_key key);

/* Where `pose` would land. */
struct om_pose om_game_dropped(const struct om_game *game, struct om_pose pose);

/* Does nothing once the game has ended. `drop` locks the piece, and so does a refused `down`
 * unless the rules have a lock delay, which is the caller's to time. */
void om_game_press(struct om_game *game, omino_key key);

/* The fewest keys that lock a piece on the cells of `placement`, with just its spin. The last is
 * `drop`, and the first may be `hold`. None if it cannot be reached, or the rules have no keys. */
void om_game_find_keys(const struct om_game *game, struct om_pose placement, struct om_keys *keys);

#endif
