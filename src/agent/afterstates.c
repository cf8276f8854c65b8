#include "agent/afterstates.h"

#include "agent/public_game.h"
#include "base/options.h"

#include <assert.h>

static_assert(OMINO_RICH_FEATURES == OM_ALL_FEATURES, "the public count of features");

/* Kernels measure the rich features only for weights that have some. */
static const struct om_weights measure_all = {.rich = true};

static void copy_features(const struct om_features *features, float *values)
{
    for (int i = 0; i < OM_ALL_FEATURES; i++)
        values[i] = features->of[i];
    values[OM_LANDING_HEIGHT] = (float)om_feature_value(features, OM_LANDING_HEIGHT);
}

/* ---- Boards alone ---- */

static void measure_board(const struct om_kernels *kernels, const struct om_forms *forms,
                          const struct om_board *board, float *values)
{
    int32_t score;
    struct om_features features;
    om_kernel_for(kernels, board)
        ->score(board, forms, &(struct om_pose){.piece = OM_NO_PIECE}, 1, &measure_all, &score,
                &features);
    copy_features(&features, values);
}

omino_status omino_board_features(const uint8_t *boards, size_t count, uint32_t width,
                                  uint32_t height, float *features, omino_error *error)
{
    OM_REFUSE_NULL(boards, error);
    OM_REFUSE_NULL(features, error);
    if (!width || !height)
        return om_bad_input(error, "a board cannot be %ux%u", width, height);
    struct om_setup setup;
    OM_TRY(om_setup_init(&setup, &om_simple_rules, width, height, 0, error));
    struct om_kernels kernels = om_kernels_for(om_cpu_level());
    for (size_t i = 0; i < count; i++) {
        struct om_board board = {.width = setup.width, .height = setup.height};
        for (int y = board.height - 1; y >= 0; y--)
            for (int x = 0; x < board.width; x++)
                board.columns[x] |= (uint64_t)(*boards++ != 0) << y;
        measure_board(&kernels, &setup.forms, &board, features + i * OM_ALL_FEATURES);
    }
    return OMINO_OK;
}

omino_status omino_game_features(const omino_game *game, float *features, omino_error *error)
{
    OM_REFUSE_NULL(game, error);
    OM_REFUSE_NULL(features, error);
    const struct om_scorer *scorer = game->shared->scorer;
    measure_board(&scorer->kernels, &scorer->setup.forms, &game->game.board, features);
    return OMINO_OK;
}

/* ---- Moves ---- */

bool om_afterstates_reserve(struct om_afterstates *all, const struct om_setup *setup, size_t count)
{
    assert(!all->count);
    if (count <= all->capacity)
        return true;
    om_pool_release(&all->pool);
    *all = (struct om_afterstates){0};
    count += count / 2;
    OM_POOL_NEW(&all->pool, all->scores, count);
    OM_POOL_NEW(&all->pool, all->features, count);
    OM_POOL_NEW(&all->pool, all->game, count);
    OM_POOL_NEW(&all->pool, all->boards, count * setup->width * setup->height);
    OM_POOL_NEW(&all->pool, all->previews, count * setup->previews);
    uint8_t **bytes[] = {&all->piece,  &all->hold,  &all->lines,
                         &all->attack, &all->combo, &all->back_to_back};
    for (size_t i = 0; i < OM_LENGTH(bytes); i++)
        OM_POOL_NEW(&all->pool, *bytes[i], count);
    all->capacity = all->pool.failed ? 0 : count;
    return !all->pool.failed;
}

static void describe_hand(const struct om_afterstates *all, const struct om_game *game,
                          struct om_pose placement)
{
    bool holds = placement.piece != game->falling.piece;
    int previews = game->setup->previews, skipped = om_pieces_taken(om_game_hand(game), holds) - 1;
    all->piece[all->count] = placement.piece;
    all->hold[all->count] = holds ? game->falling.piece : game->hold;
    for (int i = 0; i < previews; i++)
        all->previews[all->count * previews + i] =
            i + skipped < previews ? game->previews[i + skipped] : OM_NO_PIECE;
}

/* Most moves clear nothing, and their board is the one `before` with four more cells. */
static void describe_lock(const struct om_afterstates *all, const struct om_game *game,
                          struct om_pose placement, bool clears, const uint8_t *before)
{
    const struct om_setup *setup = game->setup;
    size_t at = all->count, size = (size_t)setup->width * setup->height;
    uint8_t *cells = all->boards + at * size;
    struct om_streak streak = {.back_to_back = game->streak.back_to_back};
    struct om_clear clear = {0};
    if (clears) {
        struct om_board board = game->board;
        streak = game->streak;
        clear = om_lock_and_judge(&setup->rules->attack, &setup->forms, &board, &streak, placement,
                                  game->garbage_rows);
        om_unpack_board(&board, cells);
    } else {
        struct om_point points[OM_PIECE_CELLS];
        om_pose_cells(&setup->forms, placement, points);
        memcpy(cells, before, size);
        for (int i = 0; i < OM_PIECE_CELLS; i++)
            cells[(setup->height - 1 - points[i].y) * setup->width + points[i].x] = 1;
    }
    bool has_attack = setup->rules->has_attack;
    all->lines[at] = clear.lines;
    all->attack[at] = has_attack ? clear.attack : 0;
    all->combo[at] = has_attack ? streak.combo : 0;
    all->back_to_back[at] = has_attack && streak.back_to_back;
}

void om_afterstates_add(struct om_afterstates *all, const struct om_scorer *scorer,
                        const struct om_game *game, uint32_t number,
                        const struct om_pose *placements, int count)
{
    assert(all->count + count <= all->capacity);
    int32_t scores[OM_MAX_PLACEMENTS];
    struct om_features features[OM_MAX_PLACEMENTS];
    om_score(scorer, &game->board, placements, count, &measure_all, scores, features);
    uint8_t before[OM_MAX_BOARD_WIDTH * OM_MAX_BOARD_HEIGHT];
    om_unpack_board(&game->board, before);
    for (int i = 0; i < count; i++, all->count++) {
        all->game[all->count] = number;
        copy_features(&features[i], all->features[all->count]);
        describe_hand(all, game, placements[i]);
        describe_lock(all, game, placements[i], features[i].of[OM_ERODED_CELLS] > 0, before);
    }
}

omino_afterstates om_afterstates_view(const struct om_afterstates *all,
                                      const struct om_setup *setup)
{
    return (omino_afterstates){.count = all->count,
                               .width = setup->width,
                               .height = setup->height,
                               .preview = setup->previews,
                               .scores = all->scores,
                               .boards = all->boards,
                               .features = *all->features,
                               .previews = all->previews,
                               .game = all->game,
                               .piece = all->piece,
                               .hold = all->hold,
                               .lines = all->lines,
                               .attack = all->attack,
                               .combo = all->combo,
                               .back_to_back = all->back_to_back};
}
