/* The spins of a search's placements. Planes find the few places that are tight enough for one, and
 * there each turn that leads in is put to the rule in spin.h. */
#ifndef OM_GAME_FLOOD_SPINS_H
#define OM_GAME_FLOOD_SPINS_H

#include "game/flood.h"

PLANE_INLINE plane three_corners(plane blocked)
{
    plane corners[4];
    EACH (i, 4)
        corners[i] = inverse(free_at(blocked, om_t_corner(0, i)));
    return either(both(both(corners[0], corners[1]), either(corners[2], corners[3])),
                  both(both(corners[2], corners[3]), either(corners[0], corners[1])));
}

/* Notes the resting poses in which a turn might be a spin. False if there are none. */
PLANE_INLINE bool find_slots(const struct search *search, plane blocked, int piece,
                             enum om_spins spins, plane *slots)
{
    plane all = {0};
    EACH (turns, om_srs_distinct(piece)) {
        plane fitting = search->fitting[turns];
        plane tight = piece == OM_PIECE_T ? three_corners(blocked) : (plane){0};
        if (spins >= OM_ALL_MINIS)
            tight =
                either(tight, inverse(either(either(moved(fitting, -1, 0), moved(fitting, 1, 0)),
                                             lowered(fitting, 1))));
        slots[turns] = both(tight, resting(fitting));
        all = either(all, slots[turns]);
    }
    return any(all);
}

PLANE_INLINE bool holds(const plane *poses, struct om_point centre)
{
    if ((unsigned)centre.x >= OM_MAX_BOARD_WIDTH || (unsigned)centre.y >= PLANE_ROWS)
        return false;
    lane column;
    memcpy(&column,
           (const char *)poses + place_of_column(centre.x, OM_MAX_BOARD_WIDTH) * sizeof column,
           sizeof column);
    return column >> centre.y & 1;
}

/* Does a reached pose turn to `centre` by that step? No earlier one may fit. */
PLANE_INLINE bool steps_into(const plane *reached, const plane *fitting,
                             const struct om_kick *first, const struct om_kick *step,
                             struct om_point centre)
{
    struct om_point source = {centre.x - step->x, centre.y - step->y};
    bool does = holds(reached, source);
    for (; does && first < step; first++)
        does = !holds(fitting, (struct om_point){source.x + first->x,
                                                 OM_MIN(source.y + first->y, PLANE_ROWS - 1)});
    return does;
}

/* The best spin of any turn that ends in a placement. */
PLANE_TARGET static int best_spin(const struct om_generator *generator, const struct search *search,
                                  const struct om_board *board, struct om_pose pose)
{
    struct om_point centre = om_srs_centre(pose);
    int best = OMINO_SPIN_NONE;
    for (int to = pose.turns; to < OM_TURN_COUNT; to += om_srs_distinct(pose.piece))
        for (int from = 0; from < OM_TURN_COUNT; from++) {
            const struct om_turn *steps = &generator->turning[pose.piece].steps[from][to];
            for (const struct om_kick *step = steps->kicks;
                 step < steps->kicks + steps->count && best != OMINO_SPIN_FULL; step++)
                if ((!best || step->makes_full) &&
                    steps_into(&search->reached[from], &search->fitting[to], steps->kicks, step,
                               centre))
                    best =
                        om_spin_after_turn(generator->spins, &generator->forms, board, pose, *step);
        }
    return best;
}

#endif
