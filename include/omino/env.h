/* A batch of games for reinforcement learning; a single environment is a batch of one. Every reset
 * and step updates a set of arrays, with a row for each game. docs/python.md describes the actions
 * and the arrays. Only one thread may use a batch at a time. */
#ifndef OMINO_ENV_H
#define OMINO_ENV_H

#include "omino/game.h"

typedef struct omino_env omino_env;

enum omino_env_flag {
    /* The large arrays that describe each action, such as the afterstates, have no `data`.
     * omino_env_describe() writes them to your memory when you want them, which saves a copy. */
    OMINO_ENV_ON_REQUEST = 1
};

typedef struct omino_env_options {
    uint32_t size;
    uint32_t count;     /* of games */
    int32_t tucks;      /* placements: the spare actions; -1: enough for any board */
    uint32_t gravity;   /* keys: the steps between two falls of one row, up to 255; 0: none */
    bool by_keys;       /* does a step press a key, or else place a piece? */
    bool afterstates;   /* placements: observe the board that each action would leave */
    bool restarts;      /* does a game that has ended start again at its next step? */
    const char *reward; /* "lines", "score" or "attack" */
    uint64_t max_steps; /* after which an episode is truncated; 0: no limit */
    uint64_t flags;     /* of omino_env_flag */
} omino_env_options;

/* clang-format off */
#define OMINO_ENV_DEFAULTS \
    {.size = sizeof(omino_env_options), .count = 1, .tucks = -1, .gravity = 4, .by_keys = false, \
     .afterstates = true, .restarts = false, .reward = "lines", .max_steps = 0, .flags = 0}
/* clang-format on */

/* How one episode starts. The texts are as in omino_game_options, and NULL keeps the batch's. */
typedef struct omino_episode_options {
    uint32_t size;
    const char *board;
    const char *queue;
    const char *hold;
    const omino_notes *notes; /* may be NULL */
} omino_episode_options;

/* clang-format off */
#define OMINO_EPISODE_DEFAULTS \
    {.size = sizeof(omino_episode_options), .board = NULL, .queue = NULL, .hold = NULL, \
     .notes = NULL}
/* clang-format on */

/* The library owns this struct, and may add fields. */
typedef struct omino_env_state {
    int32_t action_count;
    int32_t actions_in_use;  /* placements: from this action on, every game's entries are zero */
    const char *const *keys; /* the name of each action; NULL for placements */
} omino_env_state;

/* One array, in C order. The library owns this struct, and may add fields. */
typedef struct omino_array {
    const char *name;    /* unique within its group */
    const char *group;   /* "observation", "outcome" or "info" */
    const char *type;    /* "bool", "int8", "uint8", "int32", "int64", "float32" or "float64" */
    const void *data;    /* NULL where OMINO_ENV_ON_REQUEST leaves it to you */
    const size_t *shape; /* `rank` sides, of which the first is the count of games */
    int32_t rank;
    int32_t low, high; /* bounds on the values of an observation */
    bool is_sparse;    /* its second side is the actions, and some of those are spare */
} omino_array;

/* Every episode starts as `game` says. Game i has the seed `game->seed + i`, and its episodes are
 * numbered from `game->number` on. None has started yet. `game`, `options` and `error` may be NULL.
 * Nothing is borrowed. Release `*out` with omino_env_free(); after a failure it is NULL. */
OMINO_API omino_status omino_env_new(const omino_game_options *game,
                                     const omino_env_options *options, omino_env **out,
                                     omino_error *error);

/* Accepts NULL. */
OMINO_API void omino_env_free(omino_env *env);

/* Both are valid, and kept up to date, for as long as the batch. NULL past the last array. A later
 * release may add arrays, so find them by group and name. */
OMINO_API const omino_env_state *omino_env_view(const omino_env *env);
OMINO_API const omino_array *omino_env_array(const omino_env *env, size_t index);

/* Starts the next episode of game `index`, or unless `seed` is NULL, episode 0 of that seed. An
 * episode has the pieces of the game of the same seed and number in an evaluation. */
OMINO_API omino_status omino_env_reset(omino_env *env, size_t index, const uint64_t *seed,
                                       omino_error *error);

/* The same, from another position. Later episodes start as before. A refusal changes nothing. */
OMINO_API omino_status omino_env_reset_to(omino_env *env, size_t index, const uint64_t *seed,
                                          const omino_episode_options *options, omino_error *error);

/* Takes an action for each game; one that restarts ignores its own. A refusal changes no game. */
OMINO_API omino_status omino_env_step(omino_env *env, const int64_t *actions, omino_error *error);

/* Describes the actions of `count` games from `first` on. `arrays` has a pointer for each array
 * whose `data` is NULL, in the order of omino_env_array(), to room for `count` rows. An array that
 * is_sparse must hold zeros, since the spare actions that are not in use are left alone. */
OMINO_API omino_status omino_env_describe(const omino_env *env, size_t first, size_t count,
                                          void *const *arrays, omino_error *error);

/* Gives the size of the state of all games, and writes it if `capacity` is enough. */
OMINO_API size_t omino_env_snapshot(const omino_env *env, void *bytes, size_t capacity);

/* The same for game `index` alone, or 0 if there is none. A batch's snapshot is those of its games
 * in a row, so games can be moved, or repeated, within a batch and between batches. */
OMINO_API size_t omino_env_snapshot_game(const omino_env *env, size_t index, void *bytes,
                                         size_t capacity);

/* Goes on from a snapshot, and observes it. One from another version of the library, or from a
 * batch of another count, rule set or size, is refused. It is checked for damage but not for
 * forgery. If memory runs out, only some games may be restored. */
OMINO_API omino_status omino_env_restore(omino_env *env, const void *bytes, size_t size,
                                         omino_error *error);

/* Draws game `index` as "txt", "ansi" (text in 256 colours), "svg", "png" or "ppm" (binary, with
 * cells of 20 pixels). Every frame has the same size. Release `*out` with omino_buffer_free(). */
OMINO_API omino_status omino_env_render(const omino_env *env, size_t index, const char *format,
                                        omino_buffer **out, omino_error *error);

#endif
