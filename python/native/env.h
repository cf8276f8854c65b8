/* A batch of games for reinforcement learning. A single environment is a batch of one.
 *
 * Every reset and step rewrites a set of arrays that Python owns, with a row for each game.
 * omino_py_env_describe() lists them, so that their layout is defined only here. */
#ifndef PY_ENV_H
#define PY_ENV_H

#include "bridge.h"

#include "agent/public_game.h"

/* An observation's shape is a promise, so it keeps to the nine classic features. */
enum { PY_FEATURE_COUNT = OMINO_FEATURE_DIVERSITY + 1 };

struct py_env_options {
    const char *reward; /* "lines", "score" or "attack" */
    uint64_t max_steps; /* after which an episode is truncated; 0: no limit */
    uint32_t count;
    int32_t tucks;    /* placements: the spare actions; -1: enough for any board */
    uint32_t gravity; /* keys: the steps between two falls of one row; 0: no gravity */
    bool by_keys;     /* or else by placements */
    bool afterstates;
    bool restarts; /* does a game that has ended start again at its next step? */
};

enum py_field {
    PY_BOARD,
    PY_PIECES,
    PY_HOLD,
    PY_CAN_HOLD,
    PY_COMBO,
    PY_BACK_TO_BACK,
    PY_WAITING,
    PY_FALLING,
    PY_TURNS,
    PY_FALLS_IN,
    PY_ACTION_MASK,
    PY_FEATURES,
    PY_CELLS,
    PY_MOVE_LINES,
    PY_MOVE_ATTACK,
    PY_AFTERSTATES,
    PY_REWARD,
    PY_TERMINATED,
    PY_TRUNCATED,
    PY_LINES_CLEARED,
    PY_LINES,
    PY_PLACED,
    PY_SCORE,
    PY_ATTACK,
    PY_STACK_HEIGHT,
    PY_ILLEGAL,
    PY_LEFT_OUT,
    PY_FIELD_COUNT
};

/* One game of the batch. It is a plain value, but for the pointers in `game`. */
struct py_episode {
    struct om_game game;
    uint64_t seed, next_number; /* the next episode is this game of `omino eval --seed` */
    uint64_t steps;
    uint32_t falls_in; /* the steps until gravity next acts */
    bool has_ended;
};

enum py_reward { PY_REWARD_LINES, PY_REWARD_SCORE, PY_REWARD_ATTACK };

struct py_env {
    struct py_env_options options;
    enum py_reward reward;
    omino_game *start; /* how every episode starts, but for its random pieces */
    int drop_actions;  /* those that stand for an orientation and a column; spare ones follow */
    int action_count;
    uint8_t keys[OM_KEY_COUNT]; /* the omino_key of each action but `wait` */
    uint8_t orientation[OM_TETROMINOES][OM_TURN_COUNT]; /* its rank in the rules' order of drops */
    struct py_episode *episodes;
    struct om_pose *placements; /* for each episode and action in use; OM_NO_PIECE: masked */
    int *actions_in_use; /* for each episode; later ones are masked, and their entries are zero */
    struct {
        char *data; /* borrowed; NULL if this environment has no such field */
        size_t row_bytes;
    } fields[PY_FIELD_COUNT];
};

static inline const struct om_setup *py_env_setup(const struct py_env *env)
{
    return env->start->game.setup;
}

static inline void *py_field_row(const struct py_env *env, enum py_field field, size_t index)
{
    char *data = env->fields[field].data;
    return data ? data + index * env->fields[field].row_bytes : NULL;
}

/* Does nothing if the environment has no such field. */
void py_set_number(const struct py_env *env, enum py_field field, size_t index, int64_t value);

/* Writes what follows from the episode's game alone, and lists its placements. */
void py_observe(struct py_env *env, size_t index);

OMINO_API omino_status omino_py_env_new(const omino_game_options *game,
                                        const struct py_env_options *options, struct py_env **out,
                                        omino_error *error);
OMINO_API void omino_py_env_free(struct py_env *env);

/* JSON: `actions` (how many), `keys` (their names) and `fields`. Each of those has a `name`, a
 * `group`, a numpy `type`, the `shape` of a row, the `low` and `high` of its values, and whether
 * it is `sparse`: a row has an entry for each action, and some of those are spare. */
OMINO_API omino_status omino_py_env_describe(const struct py_env *env, struct py_bytes *out,
                                             omino_error *error);

/* An array of zeros for each of those fields, in order. It comes before any of the calls below. */
OMINO_API void omino_py_env_attach(struct py_env *env, char *const *arrays);

/* Makes the game's next episode the first of this seed. */
OMINO_API void omino_py_env_seed(struct py_env *env, size_t index, uint64_t seed);
OMINO_API void omino_py_env_reset(struct py_env *env);

/* Takes an action for each game. A refusal changes none of them. */
OMINO_API omino_status omino_py_env_step(struct py_env *env, const int64_t *actions,
                                         omino_error *error);

/* From this action on, the entries of every game are zero. */
OMINO_API int omino_py_env_actions_in_use(const struct py_env *env);

/* The state of all games, which an environment with the same options and library can take over. */
OMINO_API const void *omino_py_env_state(const struct py_env *env, size_t *size);
OMINO_API omino_status omino_py_env_restore(struct py_env *env, const void *state, size_t size,
                                            omino_error *error);

OMINO_API omino_status omino_py_env_draw(const struct py_env *env, size_t index, const char *format,
                                         struct py_bytes *out, omino_error *error);

#endif
