#include "agent/public_game.h"

#include "base/error.h"
#include "base/options.h"

#include <stdatomic.h>
#include <stdlib.h>

void om_cells_of_pose(const struct om_game *game, struct om_pose pose, omino_cell *cells)
{
    struct om_point points[OM_PIECE_CELLS] = {{0}};
    om_pose_cells(&game->setup->forms, pose, points);
    for (int i = 0; i < OM_PIECE_CELLS; i++)
        cells[i] = (omino_cell){(int8_t)points[i].x, (int8_t)points[i].y};
}

static void judge_clear(const struct om_game *game, struct om_pose placement, omino_move *move)
{
    struct om_board after;
    struct om_clear clear = om_game_try(game, placement, &after);
    move->lines = clear.lines;
    move->attack = clear.attack;
}

static int list_moves(omino_game *shown)
{
    const struct om_game *game = &shown->game;
    int32_t scores[OM_MAX_PLACEMENTS];
    struct om_features features[OM_MAX_PLACEMENTS];
    int count = om_game_list(game, shown->placements);
    om_score(shown->shared->scorer, &game->board, shown->placements, count, &(struct om_weights){0},
             scores, features);
    for (int i = 0; i < count; i++) {
        omino_move *move = &shown->moves[i].move;
        float *values = shown->moves[i].features;
        struct om_pose placement = shown->placements[i];
        *move = (omino_move){.sticks_out = scores[i] == OM_LOST_SCORE,
                             .features = values,
                             .piece = om_piece_letter(placement.piece),
                             .holds = placement.piece != game->falling.piece,
                             .spin = placement.spin};
        om_cells_of_pose(game, placement, move->cells);
        for (int f = 0; f < OM_FEATURE_COUNT; f++)
            values[f] = move->sticks_out ? 0 : (float)om_feature_value(&features[i], f);
        if (values[OM_ERODED_CELLS] > 0)
            judge_clear(game, placement, move);
    }
    return count;
}

static void refresh(omino_game *game)
{
    const struct om_game *inner = &game->game;
    char *letter = game->letters;
    for (int i = -1; i < inner->setup->previews; i++) {
        int piece = i < 0 ? inner->falling.piece : inner->previews[i];
        if (piece != OM_NO_PIECE)
            *letter++ = om_piece_letter(piece);
    }
    *letter = '\0';
    game->state =
        (omino_game_state){.phase = inner->phase,
                           .width = inner->board.width,
                           .height = inner->board.height,
                           .columns = inner->board.columns,
                           .pieces = game->letters,
                           .move_count = list_moves(game),
                           .lines = inner->lines,
                           .placed = inner->pieces,
                           .score = inner->score,
                           .hold = inner->hold == OM_NO_PIECE ? 0 : om_piece_letter(inner->hold),
                           .can_hold = inner->can_hold,
                           .back_to_back = inner->streak.back_to_back,
                           .combo = inner->streak.combo,
                           .waiting = om_garbage_rows(&inner->garbage),
                           .sent = inner->sent,
                           .attack = inner->attack};
    om_cells_of_pose(inner, inner->falling, game->state.falling);
}

omino_game *om_public_game_new(const struct om_game *game, struct om_shared_game *shared)
{
    omino_game *shown = malloc(sizeof *shown); /* not zeroed: few of its moves are ever used */
    if (!shown)
        return NULL;
    shown->game = *game;
    shown->shared = shared;
    atomic_fetch_add(&shared->users, 1);
    refresh(shown);
    return shown;
}

omino_status omino_game_copy(const omino_game *game, omino_game **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(game, error);
    *out = om_public_game_new(&game->game, game->shared);
    return *out ? OMINO_OK : om_no_memory(error);
}

void om_shared_game_free(struct om_shared_game *shared)
{
    free(shared->scorer);
    free(shared->queue);
    free(shared);
}

void omino_game_free(omino_game *game)
{
    if (game && atomic_fetch_sub(&game->shared->users, 1) == 1)
        om_shared_game_free(game->shared);
    free(game);
}

const omino_game_state *omino_game_view(const omino_game *game)
{
    return game ? &game->state : NULL;
}

const omino_move *omino_game_move(const omino_game *game, size_t index)
{
    return game && index < game->state.move_count ? &game->moves[index].move : NULL;
}

omino_status om_check_move(const omino_game *game, size_t index, omino_error *error)
{
    if (game->state.phase != OMINO_PHASE_PLAYING)
        return om_bad_input(error, "the game has ended");
    if (index >= game->state.move_count)
        return om_bad_input(error, "there is no move %zu; the moves go from 0 to %zu", index,
                            game->state.move_count - 1);
    return OMINO_OK;
}

omino_status omino_game_play(omino_game *game, size_t index, omino_error *error)
{
    OM_REFUSE_NULL(game, error);
    OM_TRY(om_check_move(game, index, error));
    om_game_place(&game->game, game->placements[index]);
    refresh(game);
    return OMINO_OK;
}

omino_status omino_game_press(omino_game *game, omino_key key, omino_error *error)
{
    OM_REFUSE_NULL(game, error);
    OM_TRY(om_check_move(game, 0, error));
    const struct om_rules *rules = game->game.setup->rules;
    if (!om_rules_have_key(rules, key))
        return om_bad_input(error, "the %s rules have no key %d", rules->name, (int)key);
    om_game_press(&game->game, key);
    refresh(game);
    return OMINO_OK;
}

size_t omino_game_keys(const omino_game *game, size_t index, omino_key *keys, size_t capacity)
{
    if (!omino_game_move(game, index))
        return 0;
    struct om_keys found;
    om_game_find_keys(&game->game, game->placements[index], &found);
    for (size_t i = 0; keys && i < OM_MIN(capacity, (size_t)found.count); i++)
        keys[i] = found.keys[i];
    return found.count;
}

omino_status omino_game_receive(omino_game *game, int32_t rows, int32_t hole, omino_error *error)
{
    OM_REFUSE_NULL(game, error);
    OM_TRY(om_check_move(game, 0, error));
    const struct om_setup *setup = game->game.setup;
    if (!setup->rules->has_attack)
        return om_bad_input(error, "the %s rules have no garbage", setup->rules->name);
    if (rows < 1 || rows > UINT8_MAX || hole < 0 || hole >= setup->width)
        return om_bad_input(error, "an attack has 1 to %d rows, and a hole in column 0 to %d",
                            UINT8_MAX, setup->width - 1);
    if (!om_garbage_add(&game->game.garbage, rows, hole))
        return om_bad_input(error, "at most %d attacks can wait", OM_MAX_WAITING_ATTACKS);
    game->state.waiting += rows;
    return OMINO_OK;
}
