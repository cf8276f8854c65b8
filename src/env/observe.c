/* The large arrays. Boards are bytes with the top row first, as pictures are, and a cell is the row
 * and column that index them. Most of each array is zeros, so it is cleared in one sweep, and then
 * only the stack and the legal actions are written. */
#include "env/env.h"

#include "base/options.h"

#include <string.h>

/* Where the rows of some games start, in each large array that the environment has. */
struct rows {
    char *of[OM_ENV_FIELDS];
};

void om_env_prepare_observations(omino_env *env)
{
    const struct om_setup *setup = om_env_setup(env);
    for (int piece = 0; piece < OM_TETROMINOES; piece++)
        for (int turns = 0; turns < OM_TURN_COUNT; turns++) {
            struct om_point points[OM_PIECE_CELLS] = {{0}};
            om_pose_cells(&setup->forms, (struct om_pose){piece, turns}, points);
            for (int i = 0; i < OM_PIECE_CELLS; i++) {
                env->corner_cells[piece][turns][2 * i] = (int8_t)(setup->height - 1 - points[i].y);
                env->corner_cells[piece][turns][2 * i + 1] = (int8_t)points[i].x;
            }
        }
    struct om_features ones = {{0}};
    for (int f = 0; f < OM_FEATURE_COUNT; f++) {
        ones.of[f] = 1;
        env->feature_units[f] = (float)om_feature_value(&ones, f);
    }
}

typedef uint8_t row_bytes __attribute__((vector_size(OM_MAX_BOARD_WIDTH)));

/* Writes the stack into cleared `cells`. A vector holds eight rows, with a byte for each column. It
 * is stored whole, from the top down, so what it spills beyond a row is written over. */
static void unpack_board(const struct om_board *board, uint8_t *cells)
{
    size_t width = board->width;
    int y = om_stack_height(board) - 1;
    uint8_t *end = cells + width * board->height, *row = end - width * (y + 1);
    while (y >= 0) {
        int lowest = y & ~7;
        uint8_t bytes[OM_MAX_BOARD_WIDTH];
        for (int x = 0; x < OM_MAX_BOARD_WIDTH; x++)
            bytes[x] = (uint8_t)(board->columns[x] >> lowest << (7 - (y - lowest)));
        row_bytes bits;
        memcpy(&bits, bytes, sizeof bits);
        for (; y >= lowest; y--, row += width, bits += bits) {
            row_bytes blocks = bits >> 7;
            if (end - row >= OM_MAX_BOARD_WIDTH)
                memcpy(row, &blocks, OM_MAX_BOARD_WIDTH);
            else
                memcpy(row, &blocks, width);
        }
    }
}

static om_env_cells cells_of(const omino_env *env, struct om_pose pose)
{
    int8_t row = (int8_t)-pose.y, column = pose.x;
    return env->corner_cells[pose.piece][pose.turns] +
           (om_env_cells){row, column, row, column, row, column, row, column};
}

/* Leaves out what lies above the board. */
static void mark_cells(om_env_cells cells, int width, uint8_t *board)
{
    for (int i = 0; i < OM_PIECE_CELLS; i++)
        if (cells[2 * i] >= 0)
            board[cells[2 * i] * width + cells[2 * i + 1]] = 1;
}

/* ---- Placements ---- */

/* One game's rows of the large arrays. */
struct offer {
    const uint8_t *board;
    float (*features)[OM_FEATURE_COUNT];
    om_env_cells *cells;
    uint8_t *lines, *attack, *afterstates; /* the last two may be NULL */
    size_t board_bytes, sky_bytes;         /* all rows; those above the stack */
};

static void *cleared_row(const omino_env *env, const struct rows *rows, enum om_env_field field,
                         size_t game, int actions)
{
    size_t bytes = env->fields[field].row_bytes;
    return rows->of[field] ? memset(rows->of[field] + game * bytes, 0,
                                    bytes / env->state.action_count * actions)
                           : NULL;
}

static struct offer empty_offer(const omino_env *env, const struct om_board *board,
                                const struct rows *rows, size_t game, int actions)
{
    size_t board_bytes = env->fields[OM_ENV_BOARD].row_bytes;
    return (struct offer){.board = (uint8_t *)rows->of[OM_ENV_BOARD] + game * board_bytes,
                          .features = cleared_row(env, rows, OM_ENV_FEATURES, game, actions),
                          .cells = cleared_row(env, rows, OM_ENV_CELLS, game, actions),
                          .lines = cleared_row(env, rows, OM_ENV_MOVE_LINES, game, actions),
                          .attack = cleared_row(env, rows, OM_ENV_MOVE_ATTACK, game, actions),
                          .afterstates = cleared_row(env, rows, OM_ENV_AFTERSTATES, game, actions),
                          .board_bytes = board_bytes,
                          .sky_bytes = board_bytes - (size_t)board->width * om_stack_height(board)};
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
        unpack_board(&board, offer->afterstates + action * offer->board_bytes);
}

static void describe_move(const omino_env *env, const struct om_game *game, struct om_pose pose,
                          const struct om_features *features, const struct offer *offer, int action)
{
    om_env_cells cells = cells_of(env, pose);
    offer->cells[action] = cells;
    float *restrict values = offer->features[action];
    for (int f = 0; features && f < OM_FEATURE_COUNT; f++)
        values[f] = (float)features->of[f] * env->feature_units[f];
    if (features && features->of[OM_ERODED_CELLS]) {
        describe_clear(game, pose, offer, action);
    } else if (offer->afterstates) {
        uint8_t *after = offer->afterstates + action * offer->board_bytes;
        size_t sky = offer->sky_bytes;
        memcpy(after + sky, offer->board + sky, offer->board_bytes - sky);
        if (features)
            mark_cells(cells, game->board.width, after);
    }
}

static void describe_moves(const omino_env *env, size_t index, const struct offer *offer)
{
    const struct om_slot *slot = &env->slots[index];
    const struct om_game *game = &slot->episode.game;
    const struct om_pose *of_action = om_env_placements(env, index);
    struct om_pose placements[OM_MAX_PLACEMENTS + 1];
    int16_t actions[OM_MAX_PLACEMENTS + 1];
    int count = 0;
    for (int action = 0; action < slot->actions_in_use; action++) {
        placements[count] = of_action[action];
        actions[count] = (int16_t)action;
        count += of_action[action].piece != OM_NO_PIECE;
    }
    if (!count)
        return;
    static const struct om_weights no_weights;
    int32_t scores[OM_MAX_PLACEMENTS];
    struct om_features features[OM_MAX_PLACEMENTS];
    om_score(env->start->shared->scorer, &game->board, placements, count, &no_weights, scores,
             features);
    for (int i = 0; i < count; i++)
        describe_move(env, game, placements[i], scores[i] == OM_LOST_SCORE ? NULL : &features[i],
                      offer, actions[i]);
}

/* ---- Whole games ---- */

/* Clears the entries of at least `stale_actions` in each game. */
static void observe(const omino_env *env, size_t first, size_t count, const struct rows *rows,
                    int stale_actions)
{
    size_t board_bytes = env->fields[OM_ENV_BOARD].row_bytes;
    uint8_t *boards = (uint8_t *)rows->of[OM_ENV_BOARD];
    uint8_t *falling = (uint8_t *)rows->of[OM_ENV_FALLING];
    memset(boards, 0, count * board_bytes);
    if (falling)
        memset(falling, 0, count * board_bytes);
    for (size_t i = 0; i < count; i++) {
        const struct om_slot *slot = &env->slots[first + i];
        const struct om_game *game = &slot->episode.game;
        unpack_board(&game->board, boards + i * board_bytes);
        if (!falling) {
            int actions = OM_MAX(stale_actions, slot->actions_in_use);
            struct offer offer = empty_offer(env, &game->board, rows, i, actions);
            describe_moves(env, first + i, &offer);
        } else if (game->falling.piece != OM_NO_PIECE) {
            mark_cells(cells_of(env, game->falling), game->board.width, falling + i * board_bytes);
        }
    }
}

void om_env_observe_in_place(const omino_env *env, size_t index, int earlier_actions)
{
    struct rows rows;
    for (int field = 0; field < OM_ENV_FIELDS; field++)
        rows.of[field] = om_env_row(env, field, index);
    observe(env, index, 1, &rows, earlier_actions);
}

omino_status omino_env_observe(const omino_env *env, size_t first, size_t count,
                               void *const *arrays, omino_error *error)
{
    OM_REFUSE_NULL(env, error);
    OM_REFUSE_NULL(arrays, error);
    if (!(env->options.flags & OMINO_ENV_ON_REQUEST))
        return om_bad_input(error, "this batch holds its arrays; see OMINO_ENV_ON_REQUEST");
    OM_TRY(om_env_check_index(env, first, error));
    if (count > env->options.count - first)
        return om_bad_input(error, "there are not %zu games from game %zu on", count, first);
    struct rows rows = {{0}};
    for (int field = 0; field < OM_ENV_FIELDS; field++)
        if (env->fields[field].row_bytes && !env->fields[field].data && !(rows.of[field] = *arrays++))
            return om_bad_input(error, "`arrays` has NULL for %s", env->fields[field].array.name);
    observe(env, first, count, &rows, env->drop_actions);
    return OMINO_OK;
}
