/* Observations. Boards are bytes with the top row first, as pictures are, and a cell is the row and
 * column that index them.
 *
 * An action keeps its meaning from step to step, so that a policy can learn it: (4 holds +
 * orientation) * width + column is the highest placement there. Only keys reach lower ones, by
 * tucks and spins, and those fill the spare actions in the order in which the rules list them.
 * There are enough for the worst board, so a step touches only those that are in use. */
#include "env/env.h"

#include <string.h>

struct cell {
    int8_t row, column;
};

static void list_cells(const struct om_game *game, struct om_pose pose, struct cell *cells)
{
    struct om_point points[OM_PIECE_CELLS] = {{0}};
    om_pose_cells(&game->setup->forms, pose, points);
    for (int i = 0; i < OM_PIECE_CELLS; i++)
        cells[i] = (struct cell){game->board.height - 1 - points[i].y, points[i].x};
}

/* Leaves out what lies above the board. */
static void mark_cells(const struct cell *cells, int width, uint8_t *board)
{
    for (int i = 0; i < OM_PIECE_CELLS; i++)
        if (cells[i].row >= 0)
            board[cells[i].row * width + cells[i].column] = 1;
}

static void observe_falling(const omino_env *env, size_t index)
{
    const struct om_episode *episode = &env->episodes[index];
    const struct om_game *game = &episode->game;
    uint8_t *falling = om_env_row(env, OM_ENV_FALLING, index);
    memset(falling, 0, env->fields[OM_ENV_FALLING].row_bytes);
    if (game->falling.piece != OM_NO_PIECE) {
        struct cell cells[OM_PIECE_CELLS];
        list_cells(game, game->falling, cells);
        mark_cells(cells, game->board.width, falling);
    }
    om_env_set(env, OM_ENV_TURNS, index, game->falling.turns);
    om_env_set(env, OM_ENV_FALLS_IN, index, episode->falls_in);
}

/* ---- Placements ---- */

/* A placement that sticks out loses, so it is offered only when there is no other. */
static int list_sensible(const struct om_game *game, struct om_pose *placements)
{
    int count = om_game_list(game, placements), kept = 0;
    for (int i = 0; i < count; i++)
        if (!om_game_sticks_out(game, placements[i]))
            placements[kept++] = placements[i];
    return kept ? kept : count;
}

static int drop_action(const omino_env *env, const struct om_game *game, struct om_pose pose)
{
    int holds = pose.piece != game->falling.piece;
    return (OM_TURN_COUNT * holds + env->orientation[pose.piece][pose.turns]) * game->board.width +
           pose.x;
}

/* Gives each placement its action, and drops those that get none. Gives how many are left. */
static int assign_actions(const omino_env *env, const struct om_game *game,
                          struct om_pose *placements, int count, int16_t *actions)
{
    int8_t highest[2 * OM_MAX_DROPS] = {0};
    for (int i = 0; i < count; i++) {
        actions[i] = drop_action(env, game, placements[i]);
        highest[actions[i]] = OM_MAX(highest[actions[i]], placements[i].y);
    }
    int kept = 0, spare = env->drop_actions;
    for (int i = 0; i < count; i++) {
        int action = placements[i].y == highest[actions[i]] ? actions[i] : spare++;
        actions[kept] = action;
        placements[kept] = placements[i];
        kept += action < env->state.action_count;
    }
    return kept;
}

/* One game's rows of the fields that have an entry for each action. */
struct offer {
    const uint8_t *board;
    int8_t *mask;
    float (*features)[OM_FEATURE_COUNT];
    struct cell (*cells)[OM_PIECE_CELLS];
    uint8_t *lines, *attack, *afterstates; /* the last two may be NULL */
    size_t board_bytes;
};

static void *cleared_row(const omino_env *env, enum om_env_field field, size_t index)
{
    size_t row_bytes = env->fields[field].row_bytes;
    return memset(env->fields[field].data + index * row_bytes, 0,
                  row_bytes / env->state.action_count * env->actions_in_use[index]);
}

static void *cleared_row_or_null(const omino_env *env, enum om_env_field field, size_t index)
{
    return env->fields[field].data ? cleared_row(env, field, index) : NULL;
}

static struct offer empty_offer(const omino_env *env, size_t index)
{
    return (struct offer){
        .board = om_env_row(env, OM_ENV_BOARD, index),
        .mask = memset(om_env_row(env, OM_ENV_ACTION_MASK, index), 0, env->state.action_count),
        .features = cleared_row(env, OM_ENV_FEATURES, index),
        .cells = cleared_row(env, OM_ENV_CELLS, index),
        .lines = cleared_row(env, OM_ENV_MOVE_LINES, index),
        .attack = cleared_row_or_null(env, OM_ENV_MOVE_ATTACK, index),
        .afterstates = cleared_row_or_null(env, OM_ENV_AFTERSTATES, index),
        .board_bytes = env->fields[OM_ENV_BOARD].row_bytes};
}

static void describe_clear(const struct om_game *game, struct om_pose pose,
                           const struct offer *offer, int action)
{
    struct om_board board;
    struct om_clear clear = om_game_try(game, pose, &board);
    offer->lines[action] = clear.lines;
    if (offer->attack)
        offer->attack[action] = clear.attack;
    if (offer->afterstates)
        om_unpack_board(&board, offer->afterstates + action * offer->board_bytes);
}

static void describe_move(const struct om_game *game, struct om_pose pose, bool clears,
                          const struct offer *offer, int action)
{
    offer->mask[action] = 1;
    list_cells(game, pose, offer->cells[action]);
    if (clears) {
        describe_clear(game, pose, offer, action);
    } else if (offer->afterstates) {
        uint8_t *after = offer->afterstates + action * offer->board_bytes;
        memcpy(after, offer->board, offer->board_bytes);
        if (!om_game_sticks_out(game, pose))
            mark_cells(offer->cells[action], game->board.width, after);
    }
}

/* The scorer counts in integers. This is what one of each is worth. */
static void find_feature_units(float *units)
{
    struct om_features ones = {{0}};
    for (int f = 0; f < OM_FEATURE_COUNT; f++) {
        ones.of[f] = 1;
        units[f] = (float)om_feature_value(&ones, f);
    }
}

static void remember_placements(omino_env *env, size_t index, const struct om_pose *placements,
                                const int16_t *actions, int count)
{
    struct om_pose *of_action = env->placements + index * env->state.action_count;
    int in_use = 0;
    for (int i = 0; i < count; i++) {
        while (in_use <= actions[i])
            of_action[in_use++] = (struct om_pose){.piece = OM_NO_PIECE};
        of_action[actions[i]] = placements[i];
    }
    env->actions_in_use[index] = in_use;
}

static void observe_placements(omino_env *env, size_t index)
{
    const struct om_game *game = &env->episodes[index].game;
    struct om_pose placements[OM_MAX_PLACEMENTS];
    int16_t actions[OM_MAX_PLACEMENTS];
    int listed = list_sensible(game, placements);
    int count = assign_actions(env, game, placements, listed, actions);
    om_env_set(env, OM_ENV_LEFT_OUT, index, listed - count);

    int32_t scores[OM_MAX_PLACEMENTS];
    struct om_features features[OM_MAX_PLACEMENTS];
    om_score(env->start->shared->scorer, &game->board, placements, count, &(struct om_weights){0},
             scores, features);
    float units[OM_FEATURE_COUNT];
    find_feature_units(units);

    struct offer offer = empty_offer(env, index);
    remember_placements(env, index, placements, actions, count);
    for (int i = 0; i < count; i++) {
        bool fits = scores[i] != OM_LOST_SCORE;
        describe_move(game, placements[i], fits && features[i].of[OM_ERODED_CELLS], &offer,
                      actions[i]);
        for (int f = 0; fits && f < OM_FEATURE_COUNT; f++)
            offer.features[actions[i]][f] = (float)features[i].of[f] * units[f];
    }
}

void om_env_observe(omino_env *env, size_t index)
{
    const struct om_game *game = &env->episodes[index].game;
    om_unpack_board(&game->board, om_env_row(env, OM_ENV_BOARD, index));
    uint8_t *pieces = om_env_row(env, OM_ENV_PIECES, index);
    pieces[0] = game->falling.piece;
    memcpy(pieces + 1, game->previews, game->setup->previews);
    om_env_set(env, OM_ENV_HOLD, index, game->hold);
    om_env_set(env, OM_ENV_CAN_HOLD, index, game->can_hold);
    om_env_set(env, OM_ENV_COMBO, index, game->streak.combo);
    om_env_set(env, OM_ENV_BACK_TO_BACK, index, game->streak.back_to_back > 0);
    om_env_set(env, OM_ENV_WAITING, index, om_garbage_rows(&game->garbage));
    om_env_set(env, OM_ENV_LINES, index, (int64_t)game->lines);
    om_env_set(env, OM_ENV_PLACED, index, (int64_t)game->pieces);
    om_env_set(env, OM_ENV_SCORE, index, (int64_t)game->score);
    om_env_set(env, OM_ENV_ATTACK, index, (int64_t)game->attack);
    om_env_set(env, OM_ENV_STACK_HEIGHT, index, om_stack_height(&game->board));
    if (env->options.by_keys)
        observe_falling(env, index);
    else
        observe_placements(env, index);
}
