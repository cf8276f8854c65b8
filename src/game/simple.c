/* The research benchmark, as in Thiery and Scherrer's mdptetris: a move is an orientation and a
 * column, and the game is lost when the landed piece sticks out of the board. */
#include "game/game.h"

static bool spawn(const struct om_game *game, int piece, struct om_pose *pose)
{
    *pose = (struct om_pose){.piece = piece, .y = game->board.height};
    return true;
}

static int list(const struct om_game *game, struct om_pose *placements)
{
    int count = om_list_drops(game->setup, game->falling.piece, placements);
    for (struct om_pose *drop = placements; drop < placements + count; drop++)
        drop->y = om_board_landing(&game->board, om_game_form(game, *drop), drop->x);
    return count;
}

static const struct om_mechanics mechanics = {
    .spawn = spawn, .list = list, .score = om_score_lines};

const struct om_rules om_simple_rules = {
    .name = "simple",
    .mechanics = &mechanics,
    .width = 10,
    .height = 20,
    .randomizer = {OM_SEVEN_PIECES},
};
