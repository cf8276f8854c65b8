/* The arrays that tell what each action would do. Most of their bytes are zeros, so a game's rows
 * are cleared in one sweep, and then only the legal actions and the stack's rows are written. */
#include "env/env.h"

#include "base/options.h"

#include <string.h>

/* Where the rows of some games start, in each of those arrays that the environment has. */
struct rows {
    char *of[OM_ENV_FIELDS];
};

/* One game's rows. */
struct offer {
    float (*features)[OM_FEATURE_COUNT];
    om_env_cells *cells;
    uint8_t *lines, *attack, *afterstates; /* the last two may be NULL */
};

static void *row_of(const omino_env *env, const struct rows *rows, enum om_env_field field,
                    size_t row)
{
    return rows->of[field] ? rows->of[field] + row * env->fields[field].row_bytes : NULL;
}

static struct offer offer_at(const omino_env *env, const struct rows *rows, size_t row)
{
    return (struct offer){.features = row_of(env, rows, OM_ENV_FEATURES, row),
                          .cells = row_of(env, rows, OM_ENV_CELLS, row),
                          .lines = row_of(env, rows, OM_ENV_MOVE_LINES, row),
                          .attack = row_of(env, rows, OM_ENV_MOVE_ATTACK, row),
                          .afterstates = row_of(env, rows, OM_ENV_AFTERSTATES, row)};
}

/* Clears the entries of so many actions, from the start of a row on. */
static void clear_entries(const omino_env *env, const struct rows *rows, size_t row, size_t actions)
{
    for (int field = OM_ENV_FEATURES; field <= OM_ENV_AFTERSTATES; field++)
        if (rows->of[field])
            memset(row_of(env, rows, field, row), 0,
                   env->fields[field].entry_bytes * actions);
}

/* One game's legal actions. */
struct choices {
    const struct om_game *game;
    const struct om_pose *placements;
    const int16_t *actions;
    int count;
    int32_t scores[OM_MAX_PLACEMENTS]; /* OM_LOST_SCORE for a placement that sticks out */
    struct om_features features[OM_MAX_PLACEMENTS];
};

static void write_cells(const omino_env *env, const struct choices *choices,
                        om_env_cells *restrict cells)
{
    typedef uint16_t pairs __attribute__((vector_size(sizeof(om_env_cells))));
    for (int i = 0; i < choices->count; i++) {
        struct om_pose pose = choices->placements[i];
        uint16_t shift;
        memcpy(&shift, (int8_t[]){(int8_t)-pose.y, pose.x}, sizeof shift);
        cells[choices->actions[i]] =
            env->stamps[pose.piece][pose.turns].cells + (om_env_cells)((pairs){0} + shift);
    }
}

static void write_features(const omino_env *env, const struct choices *choices,
                           float (*restrict values)[OM_FEATURE_COUNT])
{
    for (int i = 0; i < choices->count; i++)
        for (int f = 0; choices->scores[i] != OM_LOST_SCORE && f < OM_FEATURE_COUNT; f++)
            values[choices->actions[i]][f] =
                (float)choices->features[i].of[f] * env->feature_units[f];
}

/* As if no row cleared. The stack is too short for memcpy() to pay, so it goes in chunks, of which
 * the last may overlap. */
static void write_afterstates(const omino_env *env, const struct choices *choices,
                              const uint8_t *board, uint8_t *restrict afterstates)
{
    enum { CHUNK = OM_MIN_BOARD_SIDE * OM_MIN_BOARD_SIDE };
    int width = choices->game->board.width, count = choices->count;
    size_t bytes = env->fields[OM_ENV_BOARD].row_bytes;
    size_t sky = bytes - (size_t)width * om_stack_height(&choices->game->board);
    uint8_t *after[OM_MAX_PLACEMENTS];
    for (int i = 0; i < count; i++)
        after[i] = afterstates + choices->actions[i] * bytes;
    for (size_t top = sky; top < bytes; top += 2 * (size_t)CHUNK) {
        size_t at = OM_MIN(top, bytes - CHUNK), next = OM_MIN(top + CHUNK, bytes - CHUNK);
        uint8_t chunks[2][CHUNK];
        memcpy(chunks[0], board + at, CHUNK);
        memcpy(chunks[1], board + next, CHUNK);
        for (int i = 0; i < count; i++) {
            memcpy(after[i] + at, chunks[0], CHUNK);
            memcpy(after[i] + next, chunks[1], CHUNK);
        }
    }
    for (int i = 0; i < count; i++)
        if (choices->scores[i] != OM_LOST_SCORE)
            om_env_stamp(env, choices->placements[i], width, after[i], 1);
}

static void write_clears(const omino_env *env, const struct choices *choices,
                         const struct offer *offer)
{
    for (int i = 0; i < choices->count; i++) {
        if (!choices->features[i].of[OM_ERODED_CELLS] || choices->scores[i] == OM_LOST_SCORE)
            continue;
        struct om_board board;
        struct om_clear clear = om_game_try(choices->game, choices->placements[i], &board);
        int action = choices->actions[i];
        offer->lines[action] = clear.lines;
        if (offer->attack)
            offer->attack[action] = clear.attack;
        if (offer->afterstates)
            om_unpack_board(&board,
                            offer->afterstates + action * env->fields[OM_ENV_BOARD].row_bytes);
    }
}

/* Game `index` goes to row `row`, which must hold zeros. */
static void describe(const omino_env *env, size_t index, const struct rows *rows, size_t row)
{
    static const struct om_weights no_weights;
    const struct om_slot *slot = &env->slots[index];
    struct choices choices; /* too large to initialise */
    choices.game = &slot->episode.game;
    choices.placements = om_env_placements(env, index);
    choices.actions = om_env_actions(env, index);
    choices.count = slot->choices;
    om_score(env->start->shared->scorer, &choices.game->board, choices.placements, choices.count,
             &no_weights, choices.scores, choices.features);
    struct offer offer = offer_at(env, rows, row);
    write_cells(env, &choices, offer.cells);
    write_features(env, &choices, offer.features);
    if (offer.afterstates)
        write_afterstates(env, &choices, om_env_row(env, OM_ENV_BOARD, index), offer.afterstates);
    write_clears(env, &choices, &offer);
}

void om_env_describe_in_place(const omino_env *env, size_t index, int earlier_actions)
{
    struct rows rows;
    for (int field = 0; field < OM_ENV_FIELDS; field++)
        rows.of[field] = env->fields[field].data;
    clear_entries(env, &rows, index, earlier_actions);
    describe(env, index, &rows, index);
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
    for (int field = 0; field < OM_ENV_FIELDS; field++)
        if (env->fields[field].row_bytes && !env->fields[field].data && !(rows.of[field] = *arrays++))
            return om_bad_input(error, "`arrays` has NULL for %s", env->fields[field].array.name);
    bool is_sparse = env->fields[OM_ENV_FEATURES].array.is_sparse;
    for (size_t i = 0; i < count; i++) {
        if (!is_sparse)
            clear_entries(env, &rows, i, env->state.action_count);
        describe(env, first + i, &rows, i);
    }
    return OMINO_OK;
}
