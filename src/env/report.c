/* The small arrays, which every reset and step rewrites. arrays.c has their types. */
#include "env/env.h"

#include <string.h>

/* Both the batch and the field must have the type. */
#define ENTRY(type, field) ((type *)env->fields[field].data)[index]

static void report_outcome(const omino_env *env, size_t index, const struct om_episode *episode)
{
    ENTRY(double, OM_ENV_REWARD) = episode->outcome.reward;
    ENTRY(bool, OM_ENV_TERMINATED) = episode->outcome.is_terminal;
    ENTRY(bool, OM_ENV_TRUNCATED) = episode->outcome.is_truncated;
    ENTRY(int64_t, OM_ENV_LINES_CLEARED) = episode->outcome.lines;
    ENTRY(int64_t, OM_ENV_LINES) = (int64_t)episode->game.lines;
    ENTRY(int64_t, OM_ENV_PLACED) = (int64_t)episode->game.pieces;
    ENTRY(int64_t, OM_ENV_SCORE) = (int64_t)episode->game.score;
}

static void report_position(const omino_env *env, size_t index, const struct om_game *game)
{
    uint8_t *pieces = om_env_row(env, OM_ENV_PIECES, index);
    pieces[0] = game->falling.piece;
    memcpy(pieces + 1, game->previews, game->setup->previews);
    ENTRY(int64_t, OM_ENV_STACK_HEIGHT) = om_stack_height(&game->board);
    if (env->fields[OM_ENV_HOLD].data)
        ENTRY(uint8_t, OM_ENV_HOLD) = game->hold;
    if (env->fields[OM_ENV_CAN_HOLD].data)
        ENTRY(uint8_t, OM_ENV_CAN_HOLD) = game->can_hold;
    if (env->fields[OM_ENV_ATTACK].data) {
        ENTRY(int64_t, OM_ENV_ATTACK) = (int64_t)game->attack;
        ENTRY(uint8_t, OM_ENV_COMBO) = game->streak.combo;
        ENTRY(uint8_t, OM_ENV_BACK_TO_BACK) = game->streak.back_to_back > 0;
        ENTRY(int32_t, OM_ENV_WAITING) = om_garbage_rows(&game->garbage);
    }
}

void om_env_report(omino_env *env, size_t index)
{
    const struct om_slot *slot = &env->slots[index];
    const struct om_episode *episode = &slot->episode;
    int earlier_actions = slot->actions_in_use;
    report_outcome(env, index, episode);
    report_position(env, index, &episode->game);
    if (env->options.by_keys) {
        ENTRY(uint8_t, OM_ENV_TURNS) = episode->game.falling.turns;
        ENTRY(uint8_t, OM_ENV_FALLS_IN) = episode->falls_in;
    } else {
        ENTRY(bool, OM_ENV_ILLEGAL) = episode->outcome.is_illegal;
        om_env_list_actions(env, index);
        /* An exact count would make resetting every game quadratic. */
        env->state.actions_in_use = OM_MAX(env->state.actions_in_use, slot->actions_in_use);
    }
    if (!(env->options.flags & OMINO_ENV_ON_REQUEST))
        om_env_observe_in_place(env, index, earlier_actions);
}
