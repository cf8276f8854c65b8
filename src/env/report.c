/* The arrays that show a game, which every reset and step brings up to date. arrays.c has their
 * types. Boards are bytes with the top row first, as pictures are. */
#include "env/env.h"

#include <string.h>

/* Game `index`'s number in a field that `env` has. */
#define ENTRY(type, field) ((type *)env->fields[field].data)[index]

static struct om_stamp stamp_of(const struct om_setup *setup, struct om_pose pose)
{
    struct om_point points[OM_PIECE_CELLS] = {{0}};
    om_pose_cells(&setup->forms, pose, points);
    struct om_stamp stamp = {{0}};
    for (int i = 0; i < OM_PIECE_CELLS; i++) {
        int row = setup->height - 1 - points[i].y, column = points[i].x;
        stamp.cells[2 * i] = (int8_t)row;
        stamp.cells[2 * i + 1] = (int8_t)column;
        stamp.offsets[i] = (int16_t)(row * setup->width + column);
    }
    return stamp;
}

void om_env_prepare_observations(omino_env *env)
{
    for (int piece = 0; piece < OM_TETROMINOES; piece++)
        for (int turns = 0; turns < OM_TURN_COUNT; turns++)
            env->stamps[piece][turns] = stamp_of(om_env_setup(env), (struct om_pose){piece, turns});
    struct om_features ones = {{0}};
    for (int f = 0; f < OM_FEATURE_COUNT; f++) {
        ones.of[f] = 1;
        env->feature_units[f] = (float)om_feature_value(&ones, f);
    }
}

static void report_outcome(const omino_env *env, size_t index, const struct om_episode *episode)
{
    ENTRY(double, OM_ENV_REWARD) = episode->outcome.reward;
    ENTRY(bool, OM_ENV_TERMINATED) = episode->outcome.is_terminal;
    ENTRY(bool, OM_ENV_TRUNCATED) = episode->outcome.is_truncated;
    ENTRY(int64_t, OM_ENV_LINES_CLEARED) = episode->outcome.lines;
}

static void report_position(const omino_env *env, size_t index, const struct om_game *game)
{
    uint8_t *pieces = om_env_row(env, OM_ENV_PIECES, index);
    pieces[0] = game->falling.piece;
    memcpy(pieces + 1, game->previews, game->setup->previews);
    ENTRY(int64_t, OM_ENV_LINES) = (int64_t)game->lines;
    ENTRY(int64_t, OM_ENV_PLACED) = (int64_t)game->pieces;
    ENTRY(int64_t, OM_ENV_SCORE) = (int64_t)game->score;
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

static void report_falling(omino_env *env, size_t index)
{
    struct om_slot *slot = &env->slots[index];
    struct om_pose pose = slot->episode.game.falling;
    int width = slot->episode.game.board.width;
    uint8_t *falling = om_env_row(env, OM_ENV_FALLING, index);
    ENTRY(uint8_t, OM_ENV_TURNS) = pose.turns;
    ENTRY(uint8_t, OM_ENV_FALLS_IN) = slot->episode.falls_in;
    om_env_stamp(env, slot->shown, width, falling, 0);
    if (pose.piece == OM_NO_PIECE)
        return;
    om_env_stamp(env, pose, width, falling, 1);
    slot->shown = pose;
}

static void report_placements(omino_env *env, size_t index)
{
    const struct om_slot *slot = &env->slots[index];
    int earlier_actions = slot->actions_in_use;
    ENTRY(bool, OM_ENV_ILLEGAL) = slot->episode.outcome.is_illegal;
    om_env_list_actions(env, index);
    /* An exact count would make resetting every game quadratic. */
    env->state.actions_in_use = OM_MAX(env->state.actions_in_use, slot->actions_in_use);
    if (!(env->options.flags & OMINO_ENV_ON_REQUEST))
        om_env_describe_in_place(env, index, earlier_actions);
}

void om_env_report(omino_env *env, size_t index, enum om_change change)
{
    const struct om_episode *episode = &env->slots[index].episode;
    const struct om_game *game = &episode->game;
    if (change == OM_ALL_NEW)
        om_unpack_board(&game->board, om_env_row(env, OM_ENV_BOARD, index));
    else if (change == OM_LOCKED_LAST)
        om_env_stamp(env, game->last, game->board.width, om_env_row(env, OM_ENV_BOARD, index), 1);
    if (change != OM_MOVED)
        report_position(env, index, game);
    report_outcome(env, index, episode);
    if (env->options.by_keys)
        report_falling(env, index);
    else
        report_placements(env, index);
}
