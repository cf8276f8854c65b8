#include "agent/versus/referee.h"

#include "base/error.h"
#include "game/keys.h"

static bool can_reach(const struct om_game *game, struct om_pose placement, int spin)
{
    struct om_keys keys;
    placement.spin = spin;
    om_game_find_keys(game, placement, &keys);
    return keys.count > 0;
}

static omino_status check_way(const struct om_game *game, struct om_pose placement,
                              omino_error *error)
{
    static const char *const spins[] = {"no spin", "a mini spin", "a full spin"};
    enum om_spins allowed = game->setup->rules->spins;
    if (placement.spin && !om_can_spin(allowed, placement.piece))
        return om_bad_input(error, allowed ? "only a T can spin" : "these rules have no spins");
    if (can_reach(game, placement, placement.spin))
        return OMINO_OK;
    for (int spin = OMINO_SPIN_FULL; spin >= OMINO_SPIN_NONE; spin--)
        if (can_reach(game, placement, spin))
            return om_bad_input(error, "it gets there with %s, not with %s", spins[spin],
                                spins[placement.spin]);
    return om_bad_input(error, "no keys lead there");
}

omino_status om_check_placement(const struct om_game *game, struct om_pose placement,
                                omino_error *error)
{
    const struct om_form *form = om_game_form(game, placement);
    int other = om_game_piece_after_hold(game);
    if (placement.piece != game->falling.piece && placement.piece != other)
        return om_bad_input(error, "the falling piece is %c, and hold brings %c",
                            om_piece_letter(game->falling.piece),
                            other == OM_NO_PIECE ? '-' : om_piece_letter(other));
    if (placement.x < 0 || placement.x + form->width > game->board.width || placement.y < 0 ||
        om_game_sticks_out(game, placement))
        return om_bad_input(error, "it is outside the board");
    if (!om_game_fits(game, placement))
        return om_bad_input(error, "it overlaps the stack");
    if (om_game_dropped(game, placement).y < placement.y)
        return om_bad_input(error, "it rests on nothing");
    return check_way(game, placement, error);
}

omino_status om_judge_placement(const struct om_game *game, struct om_pose *placement,
                                omino_error *error)
{
    for (placement->spin = OMINO_SPIN_FULL; placement->spin; placement->spin--)
        if (om_check_placement(game, *placement, error) == OMINO_OK)
            return OMINO_OK;
    return om_check_placement(game, *placement, error);
}

void om_exchange_garbage(struct om_game *first, struct om_game *second, struct om_random *random)
{
    struct om_game *const games[] = {first, second};
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < OM_ATTACK_PARTS; i++)
            if (games[side]->parts[i])
                om_garbage_add(&games[!side]->garbage, games[side]->parts[i],
                               (int)om_random_below(random, first->board.width));
}
