#include "agent/versus/position.h"

#include "base/error.h"

#include <string.h>

void om_position_of(const struct om_game *game, struct om_position *position)
{
    position->board = game->board;
    position->streak = game->streak;
    position->hold = game->hold;
    bool has_bag = !game->dealer.queue && om_is_seven_bag(&game->setup->rules->randomizer);
    position->bag = !has_bag ? 0 : game->dealer.bag ? game->dealer.bag : OM_FULL_BAG;
    position->queue[0] = game->falling.piece;
    position->queue_length = 1;
    for (int i = 0; i < game->setup->previews && game->previews[i] != OM_NO_PIECE; i++)
        position->queue[position->queue_length++] = game->previews[i];
}

bool om_position_add_piece(struct om_position *position, int piece)
{
    if (position->queue_length == OM_MAX_KNOWN_PIECES)
        return false;
    position->queue[position->queue_length++] = piece;
    position->bag = om_bag_after(position->bag, piece);
    return true;
}

omino_status om_position_play(struct om_position *position, const struct om_setup *setup,
                              struct om_pose placement, omino_error *error)
{
    struct om_hand hand = om_position_hand(position);
    if (om_spare_piece(hand) == OM_NO_PIECE)
        return om_bad_input(error, "the queue is empty");
    bool holds = placement.piece != hand.falling;
    if (holds && !om_rules_have_key(setup->rules, OMINO_KEY_HOLD))
        return om_bad_input(error, "%c is not the falling piece, and the %s rules have no hold",
                            om_piece_letter(placement.piece), setup->rules->name);
    if (holds && placement.piece != om_piece_after_hold(hand))
        return om_bad_input(error, "%c is neither the falling piece nor the one that hold brings",
                            om_piece_letter(placement.piece));
    if (!om_board_fits(&position->board, om_form_of(&setup->forms, placement), placement.x,
                       placement.y))
        return om_bad_input(error, "the piece does not fit there");
    om_lock_and_judge(&setup->rules->attack, &setup->forms, &position->board, &position->streak,
                      placement, 0);
    if (holds)
        position->hold = hand.falling;
    int taken = om_pieces_taken(hand, holds);
    position->queue_length -= taken;
    memmove(position->queue, position->queue + taken, position->queue_length);
    return OMINO_OK;
}
