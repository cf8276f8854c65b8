#include "game/game.h"

#include <assert.h>

static int deal(struct om_game *game)
{
    return om_deal_piece(&game->dealer, &game->setup->rules->randomizer);
}

static int next_piece(struct om_game *game)
{
    int piece = deal(game);
    for (int i = game->setup->previews - 1; i >= 0; i--) {
        int earlier = game->previews[i];
        game->previews[i] = piece;
        piece = earlier;
    }
    return piece;
}

void om_game_spawn(struct om_game *game, int piece)
{
    if (piece == OM_NO_PIECE) {
        game->falling = (struct om_pose){.piece = OM_NO_PIECE};
        game->phase = OMINO_PHASE_QUEUE_ENDED;
        return;
    }
    bool fits = game->setup->rules->mechanics->spawn(game, piece, &game->falling);
    game->phase = fits ? OMINO_PHASE_PLAYING : OMINO_PHASE_LOST;
}

void om_game_start(struct om_game *game, const struct om_setup *setup, const struct om_board *board,
                   struct om_dealer dealer)
{
    *game = (struct om_game){.setup = setup,
                             .board = {.width = setup->width, .height = setup->height},
                             .dealer = dealer,
                             .last = {.piece = OM_NO_PIECE},
                             .hold = OM_NO_PIECE,
                             .can_hold = om_rules_have_key(setup->rules, OMINO_KEY_HOLD)};
    assert(!board || (board->width == setup->width && board->height == setup->height));
    if (board)
        game->board = *board;
    for (int i = 0; i < setup->previews; i++)
        game->previews[i] = deal(game);
    om_game_spawn(game, next_piece(game));
}

void om_game_hold(struct om_game *game)
{
    if (!game->can_hold)
        return;
    int piece = game->hold == OM_NO_PIECE ? next_piece(game) : game->hold;
    if (piece == OM_NO_PIECE) /* the queue has ended, so taking from it changed nothing */
        return;
    game->hold = game->falling.piece;
    game->can_hold = false;
    om_game_spawn(game, piece);
}

int om_game_foresee(const struct om_game *game, struct om_pose placement, struct om_game *trial)
{
    *trial = *game;
    om_game_place(trial, placement);
    int previews = game->setup->previews;
    int taken = om_pieces_taken(om_game_hand(game), placement.piece != game->falling.piece);
    for (int i = OM_MAX(previews - taken, 0); i < previews; i++)
        trial->previews[i] = OM_NO_PIECE;
    return taken <= previews ? game->previews[taken - 1] : OM_NO_PIECE;
}

struct om_clear om_game_try(const struct om_game *game, struct om_pose placement,
                            struct om_board *board)
{
    *board = game->board;
    struct om_streak streak = game->streak;
    return om_lock_and_judge(&game->setup->rules->attack, &game->setup->forms, board, &streak,
                             placement, game->garbage_rows);
}

/* Counts the lowest four bits by a table in a number: plain x86-64 has no popcount. */
static int count_of_four(uint64_t bits)
{
    return (int)(UINT64_C(0x4332322132212110) >> 4 * (bits & 15) & 15);
}

void om_game_place(struct om_game *game, struct om_pose placement)
{
    if (placement.piece != game->falling.piece)
        om_game_hold(game);
    assert(placement.piece == game->falling.piece);
    if (om_game_sticks_out(game, placement)) {
        game->falling = placement;
        game->phase = OMINO_PHASE_LOST;
        return;
    }
    assert(om_game_fits(game, placement));
    om_game_after_lock(
        game, placement,
        om_board_lock(&game->board, om_game_form(game, placement), placement.x, placement.y));
}

void om_game_after_lock(struct om_game *game, struct om_pose placement, uint64_t cleared_rows)
{
    game->last = placement;
    game->cleared_rows = cleared_rows;
    int lines = count_of_four(game->cleared_rows >> placement.y);
    game->lines += lines;
    game->pieces++;
    game->setup->rules->mechanics->score(game, lines);
    om_game_spawn(game, next_piece(game));
}
