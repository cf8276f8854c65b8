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
    OM_ENV_FEATURES, /* from here to the afterstates, they describe each action */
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

/* What one step came to. */
struct om_outcome {
    uint32_t reward;
    uint8_t lines;
    bool is_illegal, is_terminal, is_truncated;
};

/* The state of one game of the batch. It is a plain value, but for the pointers in `game`. */
struct om_episode {
    struct om_game game;
    uint64_t seed, next_number; /* the next episode is this game of an evaluation */
    uint64_t steps;
    struct om_outcome outcome; /* of the latest step */
    uint32_t falls_in;         /* the steps until gravity next acts */
    bool has_ended;
};

/* A game, and what the batch keeps beside it. */
struct om_slot {
    struct om_episode episode;
    uint8_t *queue; /* what the episode's dealer points into, unless that is the batch's queue */
    int choices;    /* how many actions are legal */
    int actions_in_use;   /* later ones are masked, and their entries are zero */
    struct om_pose shown; /* the pose in the `falling` array */
};

/* Where an episode starts. */
struct om_start {
    struct om_board board;
    int hold;
    uint8_t *queue; /* NULL: the batch's, if it has one */
    size_t queue_length;
};

/* The row and the column of each of a piece's cells. */
typedef int8_t om_env_cells __attribute__((vector_size(2 * OM_PIECE_CELLS), aligned(1)));

/* A form at (0, 0) in an observation, whose boards have the top row first. */
struct om_stamp {
    om_env_cells cells;
    int16_t offsets[OM_PIECE_CELLS]; /* of those in a board's bytes */
};

enum om_reward { OM_REWARD_LINES, OM_REWARD_SCORE, OM_REWARD_ATTACK };

enum { OM_MOST_ROW_SIDES = 3, OM_CACHE_LINE = 64 };

struct omino_env {
    omino_env_options options; /* without `reward` */
    omino_env_state state;
    enum om_reward reward;
    omino_game *start; /* how every episode starts, but for its random pieces */
    int drop_actions;  /* those that stand for an orientation and a column; spare ones follow */
    uint8_t keys[OM_KEY_COUNT]; /* the omino_key of each action but `wait` */
    const char *key_names[OM_KEY_COUNT + 1];
    uint8_t orientation[OM_TETROMINOES][OM_TURN_COUNT]; /* its rank in the rules' order of drops */
    struct om_stamp stamps[OM_TETROMINOES][OM_TURN_COUNT];
    float feature_units[OM_FEATURE_COUNT]; /* what one of the scorer's integers is worth */
    uint64_t kind; /* a hash of all that must agree between batches that share snapshots */
    struct om_slot *slots;
    /* Each game has room for action_count of these, and fills the first `choices`. */
    struct om_pose *placements;
    int16_t *actions;
    struct {
        char *data; /* NULL if this environment has no such field, or if the caller holds it */
        size_t row_bytes;   /* 0 if there is no such field */
        size_t entry_bytes; /* of one step along a row's first side */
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

static inline struct om_pose *om_env_placements(const omino_env *env, size_t index)
{
    return env->placements + index * env->state.action_count;
}

static inline int16_t *om_env_actions(const omino_env *env, size_t index)
{
    return env->actions + index * env->state.action_count;
}

OM_ALWAYS_INLINE void om_prefetch_bytes(const void *start, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += OM_CACHE_LINE)
        __builtin_prefetch((const char *)start + at, 0, 2);
}

/* Describing a batch's placements pushes its games out of the cache. */
OM_ALWAYS_INLINE void om_env_prefetch(const omino_env *env, size_t index)
{
    om_prefetch_bytes(&env->slots[index], sizeof *env->slots);
    om_prefetch_bytes(om_env_placements(env, index), env->drop_actions * sizeof *env->placements);
    om_prefetch_bytes(om_env_actions(env, index), env->drop_actions * sizeof *env->actions);
    om_prefetch_bytes(om_env_row(env, OM_ENV_BOARD, index), env->fields[OM_ENV_BOARD].row_bytes);
}

/* Sets a piece's cells in a board's bytes, but for those above the board. */
static inline void om_env_stamp(const omino_env *env, struct om_pose pose, int width,
                                uint8_t *board, uint8_t value)
{
    const int16_t *offsets = env->stamps[pose.piece][pose.turns].offsets;
    ptrdiff_t shift = pose.x - pose.y * width;
    for (int i = 0; i < OM_PIECE_CELLS; i++)
        if (offsets[i] + shift >= 0)
            board[offsets[i] + shift] = value;
}

/* Numbers the actions, and makes room for their placements. */
omino_status om_env_lay_out_actions(omino_env *env, omino_error *error);

/* Finds the placement of each action in a game, and writes its mask. */
void om_env_list_actions(omino_env *env, size_t index);

/* The position that the batch was made with. */
struct om_start om_env_usual_start(const omino_env *env);

/* omino_env_reset_to(), once the position has been read. It takes over the queue. */
void om_env_reset(omino_env *env, size_t index, const uint64_t *seed, const struct om_start *start);

/* How much of a game has changed. Each includes those before it. */
enum om_change {
    OM_MOVED,       /* the falling piece's pose */
    OM_DEALT,       /* the pieces and the counts */
    OM_LOCKED_LAST, /* the board, by the cells of `last` alone */
    OM_ALL_NEW
};

/* Brings a game's placements, and its rows of the batch's arrays, up to date. */
void om_env_report(omino_env *env, size_t index, enum om_change change);

/* Derives `stamps` and `feature_units`. */
void om_env_prepare_observations(omino_env *env);

/* Describes a game's actions in the batch's own arrays. `earlier_actions` were in use before. */
void om_env_describe_in_place(const omino_env *env, size_t index, int earlier_actions);

/* What `kind` must hold. */
uint64_t om_env_kind(const omino_env *env);

/* Brings state.actions_in_use up to date, once the games have been reported. */
void om_env_count_actions_in_use(omino_env *env);

/* Makes the arrays, once the actions are laid out. False when memory runs out. */
bool om_env_allocate_arrays(omino_env *env);

/* Refuses an index that names no game. */
omino_status om_env_check_index(const omino_env *env, size_t index, omino_error *error);

/* omino_env_new() once `game` has been read into `start`, which it takes over even on failure. */
omino_status om_env_new(omino_game *start, const omino_game_options *game,
                        const omino_env_options *options, omino_env **out, omino_error *error);

#endif
