/* The mechanics of the rule sets with kicks, and what a search needs of them without a game. */
#ifndef OM_GAME_GUIDELINE_H
#define OM_GAME_GUIDELINE_H

#include "game/rules.h"

extern const struct om_mechanics om_guideline_mechanics;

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
