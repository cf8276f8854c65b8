/* Keys move a pose one step at a time. om_game_find_keys() is a breadth-first search of the graph
 * whose vertices are poses and whose edges are keys, so the first way that it finds is a shortest
 * one. It does not use the move generators, and so can check them. */
#include "game/keys.h"

#include "base/error.h"

#include <assert.h>

enum { POSE_COUNT = OM_TURN_COUNT * OM_MAX_BOARD_WIDTH * OM_MAX_BOARD_HEIGHT };
static_assert(POSE_COUNT + 2 <= OM_MAX_KEYS, "a way may visit every pose, with hold and drop");

const char *om_key_name(omino_key key)
{
    static const char *const names[OM_KEY_COUNT] = {"left", "right", "cw",   "down",
                                                    "drop", "ccw",   "hold", "half"};
    return names[key];
}

struct om_pose om_game_dropped(const struct om_game *game, struct om_pose pose)
{
    int y = om_board_fall(&game->board, om_game_form(game, pose), pose.x, pose.y);
    if (y < pose.y)
        pose.spin = OMINO_SPIN_NONE;
    pose.y = y;
    return pose;
}

static bool shift(const struct om_game *game, struct om_pose *pose, int right, int up)
{
    if (!om_board_fits(&game->board, om_game_form(game, *pose), pose->x + right, pose->y + up))
        return false;
    pose->x += right;
    pose->y += up;
    pose->spin = OMINO_SPIN_NONE;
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
    case OMINO_KEY_HOLD:
        return false;
    default:
        return game->setup->rules->mechanics->turn(game, pose, key);
    }
}

void om_game_press(struct om_game *game, omino_key key)
{
    if (game->phase != OMINO_PHASE_PLAYING)
        return;
    if (key == OMINO_KEY_HOLD) {
        om_game_hold(game);
        return;
    }
    bool moved = om_game_move(game, &game->falling, key);
    if (key == OMINO_KEY_DROP ||
        (key == OMINO_KEY_DOWN && !moved && !game->setup->rules->has_lock_delay))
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
    uint8_t *way = keys->keys + keys->count;
    keys->count += visits[last].depth + 1;
    way[visits[last].depth] = OMINO_KEY_DROP;
    for (int i = last; i > 0; i = visits[i].from)
        way[visits[i].depth - 1] = visits[i].key;
}

static bool drops_into(const struct om_game *game, struct om_pose pose, struct om_pose placement)
{
    if (pose.x != placement.x)
        return false;
    pose = om_game_dropped(game, pose);
    return om_same_cells(&game->setup->forms, pose, placement) && pose.spin == placement.spin;
}

/* Where keys lead does not depend on a pose's spin, but the goal does. So each pose is followed up
 * once, and tested every time that a key arrives in it. */
static bool append_way(const struct om_game *game, struct om_pose start, struct om_pose placement,
                       struct om_keys *keys)
{
    /* Among equally short ways, this order gives the one that people play. */
    static const omino_key order[] = {OMINO_KEY_CW,   OMINO_KEY_CCW,   OMINO_KEY_HALF,
                                      OMINO_KEY_LEFT, OMINO_KEY_RIGHT, OMINO_KEY_DOWN};
    struct visit visits[POSE_COUNT + 1];
    uint64_t seen[OM_TURN_COUNT][OM_MAX_BOARD_WIDTH] = {{0}};
    assert(om_game_fits(game, start));
    visits[0] = (struct visit){.pose = start};
    seen[start.turns][start.x] = UINT64_C(1) << start.y;
    int found = drops_into(game, start, placement) ? 0 : -1;
    for (int next = 0, count = 1; found < 0 && next < count; next++) {
        for (size_t i = 0; found < 0 && i < OM_LENGTH(order); i++) {
            struct om_pose pose = visits[next].pose;
            if (!om_rules_have_key(game->setup->rules, order[i]) ||
                !om_game_move(game, &pose, order[i]))
                continue;
            assert(count <= POSE_COUNT);
            visits[count] = (struct visit){pose, next, visits[next].depth + 1, order[i]};
            if (drops_into(game, pose, placement))
                found = count;
            count += !(seen[pose.turns][pose.x] >> pose.y & 1);
            seen[pose.turns][pose.x] |= UINT64_C(1) << pose.y;
        }
    }
    if (found >= 0)
        trace_back(visits, found, keys);
    return found >= 0;
}

void om_game_find_keys(const struct om_game *game, struct om_pose placement, struct om_keys *keys)
{
    keys->count = 0;
    if (!game->setup->rules->keys || game->phase != OMINO_PHASE_PLAYING)
        return;
    struct om_pose start = game->falling;
    if (placement.piece != start.piece) {
        if (placement.piece != om_game_piece_after_hold(game) ||
            !game->setup->rules->mechanics->spawn(game, placement.piece, &start))
            return;
        keys->keys[keys->count++] = OMINO_KEY_HOLD;
    }
    if (!append_way(game, start, placement, keys))
        keys->count = 0;
}
