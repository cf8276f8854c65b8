/* The arrays that an environment fills: which there are, and their types and shapes. */
#include "env/env.h"

#include "base/memory.h"

#include <assert.h>

static_assert(OM_FEATURE_COUNT == 9, "the shape of an observation is a promise");

enum type { BOOL, INT8, UINT8, INT32, INT64, FLOAT32, FLOAT64 };

static const struct {
    const char *name;
    size_t bytes;
} types[] = {[BOOL] = {"bool", 1},      [INT8] = {"int8", 1},   [UINT8] = {"uint8", 1},
             [INT32] = {"int32", 4},    [INT64] = {"int64", 8}, [FLOAT32] = {"float32", 4},
             [FLOAT64] = {"float64", 8}};

/* The sides of a row. A field with none is one number. */
enum side { END, ONE, TWO, PIECE_CELLS, FEATURES, HEIGHT, WIDTH, QUEUE, ACTIONS };

/* What an environment must have for a field to exist. */
enum need { KEYS = 1, PLACEMENTS = 2, HOLD = 4, ATTACK = 8, AFTERSTATES = 16 };

enum { MOST_WAITING_ROWS = OM_MAX_WAITING_ATTACKS * UINT8_MAX };

static const char observation[] = "observation", outcome[] = "outcome", info[] = "info";

static const struct field {
    const char *name, *group;
    unsigned needs;
    enum type type;
    enum side sides[OM_MOST_ROW_SIDES + 1];
    int high, low;
} fields[OM_ENV_FIELDS] = {
    [OM_ENV_BOARD] = {"board", observation, 0, UINT8, {HEIGHT, WIDTH}, 1},
    [OM_ENV_PIECES] = {"pieces", observation, 0, UINT8, {QUEUE}, OM_NO_PIECE},
    [OM_ENV_HOLD] = {"hold", observation, HOLD, UINT8, {ONE}, OM_NO_PIECE},
    [OM_ENV_CAN_HOLD] = {"can_hold", observation, HOLD | KEYS, UINT8, {ONE}, 1},
    [OM_ENV_COMBO] = {"combo", observation, ATTACK, UINT8, {ONE}, UINT8_MAX},
    [OM_ENV_BACK_TO_BACK] = {"back_to_back", observation, ATTACK, UINT8, {ONE}, 1},
    [OM_ENV_WAITING] = {"waiting", observation, ATTACK, INT32, {ONE}, MOST_WAITING_ROWS},
    [OM_ENV_FALLING] = {"falling", observation, KEYS, UINT8, {HEIGHT, WIDTH}, 1},
    [OM_ENV_TURNS] = {"turns", observation, KEYS, UINT8, {ONE}, OM_TURN_COUNT - 1},
    [OM_ENV_FALLS_IN] = {"falls_in", observation, KEYS, UINT8, {ONE}, UINT8_MAX},
    [OM_ENV_ACTION_MASK] = {"action_mask", observation, PLACEMENTS, INT8, {ACTIONS}, 1},
    [OM_ENV_FEATURES] =
        {"features", observation, PLACEMENTS, FLOAT32, {ACTIONS, FEATURES}, INT16_MAX},
    [OM_ENV_CELLS] = {"cells",
                      observation,
                      PLACEMENTS,
                      INT8,
                      {ACTIONS, PIECE_CELLS, TWO},
                      OM_MAX_BOARD_HEIGHT - 1,
                      -OM_PIECE_CELLS},
    [OM_ENV_MOVE_LINES] = {"lines", observation, PLACEMENTS, UINT8, {ACTIONS}, OM_PIECE_CELLS},
    [OM_ENV_MOVE_ATTACK] =
        {"attack", observation, PLACEMENTS | ATTACK, UINT8, {ACTIONS}, UINT8_MAX},
    [OM_ENV_AFTERSTATES] =
        {"afterstates", observation, PLACEMENTS | AFTERSTATES, UINT8, {ACTIONS, HEIGHT, WIDTH}, 1},
    [OM_ENV_REWARD] = {"reward", outcome, 0, FLOAT64},
    [OM_ENV_TERMINATED] = {"terminated", outcome, 0, BOOL},
    [OM_ENV_TRUNCATED] = {"truncated", outcome, 0, BOOL},
    [OM_ENV_LINES_CLEARED] = {"lines_cleared", info, 0, INT64},
    [OM_ENV_LINES] = {"lines", info, 0, INT64},
    [OM_ENV_PLACED] = {"pieces", info, 0, INT64},
    [OM_ENV_SCORE] = {"score", info, 0, INT64},
    [OM_ENV_ATTACK] = {"attack", info, ATTACK, INT64},
    [OM_ENV_STACK_HEIGHT] = {"stack_height", info, 0, INT64},
    [OM_ENV_ILLEGAL] = {"illegal", info, PLACEMENTS, BOOL},
    [OM_ENV_LEFT_OUT] = {"left_out", info, PLACEMENTS, INT64},
};

static bool has_field(const omino_env *env, const struct field *field)
{
    const struct om_rules *rules = om_env_setup(env)->rules;
    unsigned has = (env->options.by_keys ? KEYS : PLACEMENTS) |
                   (om_rules_have_key(rules, OMINO_KEY_HOLD) ? HOLD : 0) |
                   (rules->has_attack ? ATTACK : 0) | (env->options.afterstates ? AFTERSTATES : 0);
    return !(field->needs & ~has);
}

static int length_of(const omino_env *env, enum side side)
{
    const struct om_setup *setup = om_env_setup(env);
    const int lengths[] = {[ONE] = 1,
                           [TWO] = 2,
                           [PIECE_CELLS] = OM_PIECE_CELLS,
                           [FEATURES] = OM_FEATURE_COUNT,
                           [HEIGHT] = setup->height,
                           [WIDTH] = setup->width,
                           [QUEUE] = 1 + setup->previews,
                           [ACTIONS] = env->state.action_count};
    return lengths[side];
}

static bool allocate_array(omino_env *env, enum om_env_field index)
{
    const struct field *field = &fields[index];
    size_t *shape = env->fields[index].shape, row_bytes = types[field->type].bytes;
    int rank = 0;
    shape[rank++] = env->options.count;
    for (const enum side *side = field->sides; *side; side++) {
        shape[rank] = length_of(env, *side);
        row_bytes *= shape[rank++];
    }
    bool describes = index >= OM_ENV_FEATURES && index <= OM_ENV_AFTERSTATES;
    bool is_callers = describes && env->options.flags & OMINO_ENV_ON_REQUEST;
    char *data = is_callers ? NULL : om_allocate(env->options.count, row_bytes);
    env->fields[index].data = data;
    env->fields[index].row_bytes = row_bytes;
    env->fields[index].entry_bytes = rank > 1 ? row_bytes / shape[1] : row_bytes;
    env->fields[index].array = (omino_array){
        .name = field->name,
        .group = field->group,
        .type = types[field->type].name,
        .data = data,
        .shape = shape,
        .rank = rank,
        .low = field->low,
        .high = field->high,
        .is_sparse = field->sides[0] == ACTIONS && env->state.action_count > env->drop_actions};
    return data || is_callers;
}

bool om_env_allocate_arrays(omino_env *env)
{
    for (int i = 0; i < OM_ENV_FIELDS; i++)
        if (has_field(env, &fields[i]) && !allocate_array(env, i))
            return false;
    return true;
}

const omino_array *omino_env_array(const omino_env *env, size_t index)
{
    for (int i = 0; env && i < OM_ENV_FIELDS; i++)
        if (env->fields[i].row_bytes && index-- == 0)
            return &env->fields[i].array;
    return NULL;
}
