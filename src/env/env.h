/* What stands behind omino_env. arrays.c lists its arrays, so their layout is defined only there.
 */
#ifndef OM_ENV_ENV_H
#define OM_ENV_ENV_H

#include "agent/public_game.h"
#include "omino/env.h"

enum om_env_field {
    OM_ENV_BOARD,
    OM_ENV_PIECES,
    OM_ENV_HOLD,
    OM_ENV_CAN_HOLD,
    OM_ENV_COMBO,
    OM_ENV_BACK_TO_BACK,
    OM_ENV_WAITING,
    OM_ENV_FALLING,
    OM_ENV_TURNS,
    OM_ENV_FALLS_IN,
    OM_ENV_ACTION_MASK,
    OM_ENV_FEATURES,
    OM_ENV_CELLS,
    OM_ENV_MOVE_LINES,
    OM_ENV_MOVE_ATTACK,
    OM_ENV_AFTERSTATES,
    OM_ENV_REWARD,
    OM_ENV_TERMINATED,
    OM_ENV_TRUNCATED,
    OM_ENV_LINES_CLEARED,
    OM_ENV_LINES,
    OM_ENV_PLACED,
    OM_ENV_SCORE,
    OM_ENV_ATTACK,
    OM_ENV_STACK_HEIGHT,
    OM_ENV_ILLEGAL,
    OM_ENV_LEFT_OUT,
    OM_ENV_FIELDS
};

/* One game of the batch. It is a plain value, but for the pointers in `game`. */
struct om_episode {
    struct om_game game;
    uint64_t seed, next_number; /* the next episode is this game of an evaluation */
    uint64_t steps;
    uint32_t falls_in; /* the steps until gravity next acts */
    bool has_ended;
};

enum om_reward { OM_REWARD_LINES, OM_REWARD_SCORE, OM_REWARD_ATTACK };

enum { OM_MOST_ROW_SIDES = 3 };

struct omino_env {
    omino_env_options options; /* without `reward` */
    omino_env_state state;
    enum om_reward reward;
    omino_game *start; /* how every episode starts, but for its random pieces */
    int drop_actions;  /* those that stand for an orientation and a column; spare ones follow */
    uint8_t keys[OM_KEY_COUNT]; /* the omino_key of each action but `wait` */
    const char *key_names[OM_KEY_COUNT + 1];
    uint8_t orientation[OM_TETROMINOES][OM_TURN_COUNT]; /* its rank in the rules' order of drops */
    struct om_episode *episodes;
    struct om_pose *placements; /* for each episode and action in use; OM_NO_PIECE: masked */
    int *actions_in_use; /* for each episode; later ones are masked, and their entries are zero */
    struct {
        char *data; /* NULL if this environment has no such field */
        size_t row_bytes;
        size_t shape[1 + OM_MOST_ROW_SIDES];
        omino_array array;
    } fields[OM_ENV_FIELDS];
};

static inline const struct om_setup *om_env_setup(const omino_env *env)
{
    return env->start->game.setup;
}

static inline void *om_env_row(const omino_env *env, enum om_env_field field, size_t index)
{
    char *data = env->fields[field].data;
    return data ? data + index * env->fields[field].row_bytes : NULL;
}

/* Does nothing if the environment has no such field. */
void om_env_set(const omino_env *env, enum om_env_field field, size_t index, int64_t value);

/* Writes what follows from the episode's game alone, and lists its placements. */
void om_env_observe(omino_env *env, size_t index);

/* Brings state.actions_in_use up to date, once the games have been observed. */
void om_env_count_actions_in_use(omino_env *env);

/* Makes the arrays, once the actions are laid out. False when memory runs out. */
bool om_env_allocate_arrays(omino_env *env);

/* Refuses an index that names no game. */
omino_status om_env_check_index(const omino_env *env, size_t index, omino_error *error);

/* omino_env_new() once `game` has been read into `start`, which it takes over even on failure. */
omino_status om_env_new(omino_game *start, const omino_game_options *game,
                        const omino_env_options *options, omino_env **out, omino_error *error);

#endif
