#include "game/spin.h"

#include "game/srs.h"

const char *om_spins_name(int spins)
{
    static const char *const names[] = {"none", "t", "all-mini", "all", NULL};
    return names[spins];
}

static bool is_blocked(const struct om_board *board, int x, int y)
{
    return x < 0 || x >= board->width || y < 0 || y >= board->height || om_board_cell(board, x, y);
}

static omino_spin spin_by_corners(const struct om_board *board, struct om_pose pose,
                                  struct om_kick kick)
{
    int corners = 0, in_front = 0;
    struct om_point centre = om_srs_centre(pose);
    for (int i = 0; i < 4; i++) {
        struct om_point corner = om_t_corner(pose.turns, i);
        bool blocked = is_blocked(board, centre.x + corner.x, centre.y + corner.y);
        corners += blocked;
        in_front += blocked && i < 2;
    }
    if (corners < 3)
        return OMINO_SPIN_NONE;
    return in_front == 2 || kick.makes_full ? OMINO_SPIN_FULL : OMINO_SPIN_MINI;
}

static bool can_move(const struct om_board *board, const struct om_form *form, int x, int y)
{
    return om_board_fits(board, form, x, y + 1) || om_board_fits(board, form, x, y - 1) ||
           om_board_fits(board, form, x - 1, y) || om_board_fits(board, form, x + 1, y);
}

omino_spin om_spin_after_turn(enum om_spins spins, const struct om_forms *forms,
                              const struct om_board *board, struct om_pose pose,
                              struct om_kick kick)
{
    if (!om_can_spin(spins, pose.piece))
        return OMINO_SPIN_NONE;
    bool is_t = pose.piece == OM_PIECE_T;
    omino_spin spin = is_t ? spin_by_corners(board, pose, kick) : OMINO_SPIN_NONE;
    if (spin || spins < OM_ALL_MINIS || can_move(board, om_form_of(forms, pose), pose.x, pose.y))
        return spin;
    return spins == OM_ALL_SPINS && !is_t ? OMINO_SPIN_FULL : OMINO_SPIN_MINI;
}
