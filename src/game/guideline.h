/* The parts of the guideline rules that a search needs without a whole game. */
#ifndef OM_GAME_GUIDELINE_H
#define OM_GAME_GUIDELINE_H

#include "game/rules.h"

enum { OM_FULL_BAG = (1 << OM_TETROMINOES) - 1 };

/* Any of the pieces in a bag, which has a bit for each and is not empty. */
static inline int om_pick_from_bag(unsigned bag, struct om_random *random)
{
    for (uint32_t skip = om_random_below(random, om_bit_count(bag)); skip > 0; skip--)
        bag &= bag - 1;
    return om_lowest_bit(bag);
}

/* Gives the pose in which a piece appears; false if it has no room. */
static inline bool om_guideline_spawn(const struct om_setup *setup, const struct om_board *board,
                                      int piece, struct om_pose *pose)
{
    *pose = setup->start[piece][0];
    const struct om_form *form = om_form_of(&setup->forms, *pose);
    if (om_board_fits(board, form, pose->x, pose->y))
        return true;
    pose->y++;
    return om_board_fits(board, form, pose->x, pose->y);
}

#endif
