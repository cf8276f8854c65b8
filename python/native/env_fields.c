/* The arrays that an environment fills: which there are, and their types and shapes. */
#include "env.h"

#include "base/error.h"
#include "format/text/json_writer.h"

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

enum { MOST_SIDES = 3, MOST_WAITING_ROWS = OM_MAX_WAITING_ATTACKS * UINT8_MAX };

static const char observation[] = "observation", outcome[] = "outcome", info[] = "info";

static const struct field {
    const char *name, *group;
    unsigned needs;
    enum type type;
    enum side sides[MOST_SIDES + 1];
    int high, low;
} fields[PY_FIELD_COUNT] = {
    [PY_BOARD] = {"board", observation, 0, UINT8, {HEIGHT, WIDTH}, 1},
    [PY_PIECES] = {"pieces", observation, 0, UINT8, {QUEUE}, OM_NO_PIECE},
    [PY_HOLD] = {"hold", observation, HOLD, UINT8, {ONE}, OM_NO_PIECE},
    [PY_CAN_HOLD] = {"can_hold", observation, HOLD | KEYS, UINT8, {ONE}, 1},
    [PY_COMBO] = {"combo", observation, ATTACK, UINT8, {ONE}, UINT8_MAX},
    [PY_BACK_TO_BACK] = {"back_to_back", observation, ATTACK, UINT8, {ONE}, 1},
    [PY_WAITING] = {"waiting", observation, ATTACK, INT32, {ONE}, MOST_WAITING_ROWS},
    [PY_FALLING] = {"falling", observation, KEYS, UINT8, {HEIGHT, WIDTH}, 1},
    [PY_TURNS] = {"turns", observation, KEYS, UINT8, {ONE}, OM_TURN_COUNT - 1},
    [PY_FALLS_IN] = {"falls_in", observation, KEYS, UINT8, {ONE}, UINT8_MAX},
    [PY_ACTION_MASK] = {"action_mask", observation, PLACEMENTS, INT8, {ACTIONS}, 1},
    [PY_FEATURES] = {"features", observation, PLACEMENTS, FLOAT32, {ACTIONS, FEATURES}, INT16_MAX},
    [PY_CELLS] = {"cells",
                  observation,
                  PLACEMENTS,
                  INT8,
                  {ACTIONS, PIECE_CELLS, TWO},
                  OM_MAX_BOARD_HEIGHT - 1,
                  -OM_PIECE_CELLS},
    [PY_MOVE_LINES] = {"lines", observation, PLACEMENTS, UINT8, {ACTIONS}, OM_PIECE_CELLS},
    [PY_MOVE_ATTACK] = {"attack", observation, PLACEMENTS | ATTACK, UINT8, {ACTIONS}, UINT8_MAX},
    [PY_AFTERSTATES] =
        {"afterstates", observation, AFTERSTATES, UINT8, {ACTIONS, HEIGHT, WIDTH}, 1},
    [PY_REWARD] = {"reward", outcome, 0, FLOAT64},
    [PY_TERMINATED] = {"terminated", outcome, 0, BOOL},
    [PY_TRUNCATED] = {"truncated", outcome, 0, BOOL},
    [PY_LINES_CLEARED] = {"lines_cleared", info, 0, INT64},
    [PY_LINES] = {"lines", info, 0, INT64},
    [PY_PLACED] = {"pieces", info, 0, INT64},
    [PY_SCORE] = {"score", info, 0, INT64},
    [PY_ATTACK] = {"attack", info, ATTACK, INT64},
    [PY_STACK_HEIGHT] = {"stack_height", info, 0, INT64},
    [PY_ILLEGAL] = {"illegal", info, PLACEMENTS, BOOL},
    [PY_LEFT_OUT] = {"left_out", info, PLACEMENTS, INT64},
};

static bool has_field(const struct py_env *env, const struct field *field)
{
    const struct om_rules *rules = py_env_setup(env)->rules;
    unsigned has = (env->options.by_keys ? KEYS : PLACEMENTS) |
                   (om_rules_have_key(rules, OMINO_KEY_HOLD) ? HOLD : 0) |
                   (rules->has_attack ? ATTACK : 0) | (env->options.afterstates ? AFTERSTATES : 0);
    return !(field->needs & ~has);
}

static int length_of(const struct py_env *env, enum side side)
{
    const struct om_setup *setup = py_env_setup(env);
    const int lengths[] = {[ONE] = 1,
                           [TWO] = 2,
                           [PIECE_CELLS] = OM_PIECE_CELLS,
                           [FEATURES] = PY_FEATURE_COUNT,
                           [HEIGHT] = setup->height,
                           [WIDTH] = setup->width,
                           [QUEUE] = 1 + setup->previews,
                           [ACTIONS] = env->action_count};
    return lengths[side];
}

static void write_field(struct om_json *json, const struct py_env *env, const struct field *field)
{
    om_json_object(json, NULL);
    om_json_string(json, "name", field->name);
    om_json_string(json, "group", field->group);
    om_json_string(json, "type", types[field->type].name);
    om_json_array(json, "shape");
    for (const enum side *side = field->sides; *side; side++)
        om_json_integer(json, NULL, length_of(env, *side));
    om_json_end(json);
    om_json_integer(json, "low", field->low);
    om_json_integer(json, "high", field->high);
    om_json_bool(json, "sparse",
                 field->sides[0] == ACTIONS && env->action_count > env->drop_actions);
    om_json_end(json);
}

static omino_status write_description(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    const struct py_env *env = content;
    struct om_json json = {.file = file};
    om_json_object(&json, NULL);
    om_json_integer(&json, "actions", env->action_count);
    om_json_array(&json, "keys");
    for (int i = 0; env->options.by_keys && i < env->action_count; i++)
        om_json_string(&json, NULL, i + 1 < env->action_count ? om_key_name(env->keys[i]) : "wait");
    om_json_end(&json);
    om_json_array(&json, "fields");
    for (int i = 0; i < PY_FIELD_COUNT; i++)
        if (has_field(env, &fields[i]))
            write_field(&json, env, &fields[i]);
    om_json_end(&json);
    om_json_end(&json);
    return OMINO_OK;
}

omino_status omino_py_env_describe(const struct py_env *env, struct py_bytes *out,
                                   omino_error *error)
{
    return py_write_bytes(write_description, env, out, error);
}

void omino_py_env_attach(struct py_env *env, char *const *arrays)
{
    for (int i = 0; i < PY_FIELD_COUNT; i++) {
        if (!has_field(env, &fields[i]))
            continue;
        env->fields[i].data = *arrays++;
        env->fields[i].row_bytes = types[fields[i].type].bytes;
        for (const enum side *side = fields[i].sides; *side; side++)
            env->fields[i].row_bytes *= length_of(env, *side);
    }
}

void py_set_number(const struct py_env *env, enum py_field field, size_t index, int64_t value)
{
    void *row = py_field_row(env, field, index);
    if (!row)
        return;
    switch (fields[field].type) {
    case INT32:
        *(int32_t *)row = (int32_t)value;
        break;
    case INT64:
        *(int64_t *)row = value;
        break;
    case FLOAT64:
        *(double *)row = (double)value;
        break;
    default:
        *(uint8_t *)row = (uint8_t)value;
    }
}
