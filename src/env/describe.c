/* The arrays that tell what each action would do. Most of their bytes are zeros, so a game's rows
 * are cleared in one sweep, and then only the legal actions and the stack's rows are written.
 *
 * A batch's rows outgrow the cache. So each is fetched while there is other work to do, which saves
 * a sixth of the time. */
#include "env/env.h"

#include "base/options.h"

#include <string.h>

/* One game's row in each of those arrays. `attack` and `afterstates` may be NULL. */
struct rows {
    char *of[OM_ENV_FIELDS];
    size_t bytes_ahead; /* how many of the afterstates that follow are worth fetching */
};

static void clear_entries(const omino_env *env, const struct rows *rows, size_t actions)
{
    for (int field = OM_ENV_FEATURES; field <= OM_ENV_AFTERSTATES; field++)
        if (rows->of[field])
            memset(rows->of[field], 0, env->fields[field].entry_bytes * actions);
}

static om_env_cells cells_of(const struct om_stamp *stamp, struct om_pose pose)
{
    typedef uint16_t pairs __attribute__((vector_size(sizeof(om_env_cells))));
    uint16_t shift;
    memcpy(&shift, (int8_t[]){(int8_t)-pose.y, pose.x}, sizeof shift);
    return stamp->cells + (om_env_cells)((pairs){0} + shift);
}

/* Gives each legal action's afterstate the stack. That is too short for memcpy() to pay, so it goes
 * in chunks, which may overlap at the floor. Gives how many bytes after the row it has fetched. */
static size_t copy_stack(const omino_env *env, size_t index, uint8_t *afterstates,
                         size_t bytes_ahead)
{
    enum { CHUNK = OM_MIN_BOARD_SIDE * OM_MIN_BOARD_SIDE, CHUNKS = 4 };
    typedef uint8_t chunk __attribute__((vector_size(CHUNK)));
    const struct om_board *board = &env->slots[index].episode.game.board;
    const uint8_t *cells = om_env_row(env, OM_ENV_BOARD, index);
    const int16_t *actions = om_env_actions(env, index);
    size_t bytes = env->fields[OM_ENV_BOARD].row_bytes, fetched = 0;
    const uint8_t *next_row = afterstates + env->fields[OM_ENV_AFTERSTATES].row_bytes;
    for (size_t top = bytes - (size_t)board->width * om_stack_height(board); top < bytes;) {
        size_t at[CHUNKS];
        chunk chunks[CHUNKS];
        for (int k = 0; k < CHUNKS; k++, top += CHUNK) {
            at[k] = OM_MIN(top, bytes - CHUNK);
            memcpy(&chunks[k], cells + at[k], CHUNK);
        }
        for (int i = 0, count = env->slots[index].choices; i < count; i++) {
            uint8_t *after = afterstates + actions[i] * bytes;
            for (int k = 0; k < CHUNKS; k++)
                memcpy(after + at[k], &chunks[k], CHUNK);
            if (fetched + OM_CACHE_LINE <= bytes_ahead) {
                om_prefetch_bytes(next_row + fetched, OM_CACHE_LINE);
                fetched += OM_CACHE_LINE;
            }
        }
    }
    return fetched;
}

static void describe_clear(const struct om_game *game, struct om_pose pose, const struct rows *rows,
                           size_t action)
{
    struct om_board board;
    struct om_clear clear = om_game_try(game, pose, &board);
    uint8_t *lines = (uint8_t *)rows->of[OM_ENV_MOVE_LINES];
    uint8_t *attack = (uint8_t *)rows->of[OM_ENV_MOVE_ATTACK];
    uint8_t *afterstates = (uint8_t *)rows->of[OM_ENV_AFTERSTATES];
    lines[action] = clear.lines;
    if (attack)
        attack[action] = clear.attack;
    if (afterstates)
        om_unpack_board(&board, afterstates + action * board.width * board.height);
}

static void write_entries(const omino_env *env, size_t index, const int32_t *scores,
                          const struct om_features *features, const struct rows *rows)
{
    const struct om_game *game = &env->slots[index].episode.game;
    const struct om_pose *placements = om_env_placements(env, index);
    const int16_t *actions = om_env_actions(env, index);
    int count = env->slots[index].choices, width = game->board.width;
    float(*values)[OM_FEATURE_COUNT] = (void *)rows->of[OM_ENV_FEATURES], units[OM_FEATURE_COUNT];
    om_env_cells *cells = (void *)rows->of[OM_ENV_CELLS];
    uint8_t *afterstates = (uint8_t *)rows->of[OM_ENV_AFTERSTATES];
    size_t bytes = env->fields[OM_ENV_BOARD].row_bytes;
    memcpy(units, env->feature_units, sizeof units);
    size_t fetched = afterstates ? copy_stack(env, index, afterstates, rows->bytes_ahead) : 0;
    size_t ahead = env->fields[OM_ENV_AFTERSTATES].row_bytes + fetched;
    size_t share = (rows->bytes_ahead - fetched) / count;
    for (int i = 0; i < count; i++) {
        struct om_pose pose = placements[i];
        const struct om_stamp *stamp = &env->stamps[pose.piece][pose.turns];
        size_t action = actions[i];
        if (afterstates)
            om_prefetch_bytes(afterstates + ahead + i * share, share);
        cells[action] = cells_of(stamp, pose);
        if (scores[i] == OM_LOST_SCORE)
            continue;
        for (int f = 0; f < OM_FEATURE_COUNT; f++)
            values[action][f] = (float)features[i].of[f] * units[f];
        if (features[i].of[OM_ERODED_CELLS])
            describe_clear(game, pose, rows, action);
        else if (afterstates)
            for (int k = 0; k < OM_PIECE_CELLS; k++)
                afterstates[action * bytes + (stamp->offsets[k] + pose.x - pose.y * width)] = 1;
    }
}

/* The rows hold zeros, except perhaps for their first `stale_actions`. */
static void describe(const omino_env *env, size_t index, const struct rows *rows,
                     size_t stale_actions)
{
    static const struct om_weights no_weights;
    const struct om_slot *slot = &env->slots[index];
    int32_t scores[OM_MAX_PLACEMENTS];
    struct om_features features[OM_MAX_PLACEMENTS];
    for (int field = OM_ENV_FEATURES; field <= OM_ENV_CELLS; field++)
        om_prefetch_bytes(rows->of[field], env->fields[field].entry_bytes * stale_actions);
    om_score(env->start->shared->scorer, &slot->episode.game.board, om_env_placements(env, index),
             slot->choices, &no_weights, scores, features);
    clear_entries(env, rows, stale_actions);
    if (slot->choices)
        write_entries(env, index, scores, features, rows);
}

void om_env_describe_in_place(const omino_env *env, size_t index, int earlier_actions)
{
    struct rows rows = {{0}};
    for (int field = OM_ENV_FEATURES; field <= OM_ENV_AFTERSTATES; field++)
        rows.of[field] = om_env_row(env, field, index);
    describe(env, index, &rows, earlier_actions);
}

static void describe_games(const omino_env *env, size_t first, size_t end, struct rows *rows)
{
    bool is_sparse = env->fields[OM_ENV_FEATURES].array.is_sparse;
    for (size_t index = first; index < end; index++) {
        bool has_next = index + 1 < end;
        if (has_next)
            om_env_prefetch(env, index + 1);
        rows->bytes_ahead = has_next && !is_sparse ? env->fields[OM_ENV_AFTERSTATES].row_bytes : 0;
        describe(env, index, rows, is_sparse ? 0 : env->state.action_count);
        for (int field = OM_ENV_FEATURES; field <= OM_ENV_AFTERSTATES; field++)
            if (rows->of[field])
                rows->of[field] += env->fields[field].row_bytes;
    }
}

omino_status omino_env_describe(const omino_env *env, size_t first, size_t count,
                                void *const *arrays, omino_error *error)
{
    OM_REFUSE_NULL(env, error);
    OM_REFUSE_NULL(arrays, error);
    if (env->options.by_keys || !(env->options.flags & OMINO_ENV_ON_REQUEST))
        return om_bad_input(error, "only placements under OMINO_ENV_ON_REQUEST are described");
    OM_TRY(om_env_check_index(env, first, error));
    if (count > env->options.count - first)
        return om_bad_input(error, "there are not %zu games from game %zu on", count, first);
    struct rows rows = {{0}};
    for (int field = OM_ENV_FEATURES; field <= OM_ENV_AFTERSTATES; field++)
        if (env->fields[field].row_bytes && !(rows.of[field] = *arrays++))
            return om_bad_input(error, "the array for %s is NULL", env->fields[field].array.name);
    describe_games(env, first, first + count, &rows);
    return OMINO_OK;
}
