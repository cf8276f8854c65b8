#include "game/keys.h"

#include "base/error.h"

enum { POSE_COUNT = OM_TURN_COUNT * OM_MAX_BOARD_WIDTH * OM_MAX_BOARD_HEIGHT };

const char *om_key_name(omino_key key)
{
    static const char *const names[OM_KEY_COUNT] = {"left", "right", "cw", "down", "drop"};
    return names[key];
}

struct om_pose om_game_dropped(const struct om_game *game, struct om_pose pose)
{
    pose.y = om_board_fall(&game->board, om_game_form(game, pose), pose.x, pose.y);
    return pose;
}

static bool shift(const struct om_game *game, struct om_pose *pose, int right, int up)
{
    if (!om_board_fits(&game->board, om_game_form(game, *pose), pose->x + right, pose->y + up))
        return false;
    pose->x += right;
    pose->y += up;
    return true;
}

bool om_game_move(const struct om_game *game, struct om_pose *pose, omino_key key)
{
    switch (key) {
    case OMINO_KEY_LEFT:
        return shift(game, pose, -1, 0);
    case OMINO_KEY_RIGHT:
        return shift(game, pose, 1, 0);
    case OMINO_KEY_DOWN:
        return shift(game, pose, 0, -1);
    case OMINO_KEY_DROP:
        *pose = om_game_dropped(game, *pose);
        return true;
    default:
        return game->setup->rules->turn(game, pose, key);
    }
}

void om_game_press(struct om_game *game, omino_key key)
{
    if (game->phase != OMINO_PLAYING)
        return;
    bool moved = om_game_move(game, &game->falling, key);
    if (key == OMINO_KEY_DROP || (key == OMINO_KEY_DOWN && !moved))
        om_game_place(game, game->falling);
}

/* A pose that the breadth-first search has found, and the key that led there. */
struct visit {
    struct om_pose pose;
    uint16_t from, depth;
    uint8_t key;
};

static void trace_back(const struct visit *visits, int last, struct om_keys *keys)
{
    keys->count = visits[last].depth + 1;
    keys->keys[visits[last].depth] = OMINO_KEY_DROP;
    for (int i = last; i > 0; i = visits[i].from)
        keys->keys[visits[i].depth - 1] = visits[i].key;
}

void om_game_find_keys(const struct om_game *game, struct om_pose placement, struct om_keys *keys)
{
    /* Among equally short ways, this order gives the one that people play. */
    static const omino_key order[] = {OMINO_KEY_CW, OMINO_KEY_LEFT, OMINO_KEY_RIGHT,
                                      OMINO_KEY_DOWN};
    keys->count = 0;
    if (!game->setup->rules->keys || game->phase != OMINO_PLAYING)
        return;
    struct visit visits[POSE_COUNT];
    uint64_t seen[OM_TURN_COUNT][OM_MAX_BOARD_WIDTH] = {{0}};
    visits[0] = (struct visit){.pose = game->falling};
    seen[game->falling.turns][game->falling.x] = UINT64_C(1) << game->falling.y;
    for (int next = 0, count = 1; next < count; next++) {
        if (om_same_cells(&game->setup->forms, om_game_dropped(game, visits[next].pose),
                          placement)) {
            trace_back(visits, next, keys);
            return;
        }
        for (size_t i = 0; i < OM_LENGTH(order); i++) {
            struct om_pose pose = visits[next].pose;
            if (!om_game_move(game, &pose, order[i]) || seen[pose.turns][pose.x] >> pose.y & 1)
                continue;
            seen[pose.turns][pose.x] |= UINT64_C(1) << pose.y;
            visits[count++] = (struct visit){pose, next, visits[next].depth + 1, order[i]};
        }
    }
}
