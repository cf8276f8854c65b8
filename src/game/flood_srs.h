/* The flood for SRS's quarter turns, in which every kick is a shift by constants. */
#ifndef OM_GAME_FLOOD_SRS_H
#define OM_GAME_FLOOD_SRS_H

#include "game/flood.h"

/* Poses that keys lead to if they fit, before the sideways part of each key. Shifts across lanes
 * cost the most, and this way all keys share them. */
struct arrivals {
    plane by_step[2 * OM_LONGEST_KICK + 1];
};

PLANE_INLINE void send(struct arrivals *arrivals, plane poses, struct om_point step)
{
    plane *waiting = &arrivals->by_step[OM_LONGEST_KICK + step.x];
    *waiting = either(*waiting, moved(poses, 0, step.y));
}

PLANE_INLINE plane arrived(const struct arrivals *arrivals, plane fitting, int longest)
{
    plane poses = {0};
    EACH (i, 2 * longest + 1)
        poses =
            either(poses, moved(arrivals->by_step[OM_LONGEST_KICK + i - longest], i - longest, 0));
    return both(poses, fitting);
}

PLANE_INLINE void send_turn(struct arrivals *arrivals, plane poses, plane fitting, int piece,
                            int from, int to)
{
    EACH (i, OM_KICK_COUNT) {
        struct om_point step = om_plane_step(piece, from, to, om_srs_kick(piece, from, to, i));
        send(arrivals, poses, step);
        poses = without(poses, moved(fitting, -step.x, -step.y));
    }
}

/* Both turns that end in `to`. */
PLANE_INLINE void send_turns(struct arrivals *arrivals, const struct search *search, int piece,
                             int to)
{
    int left = (to + 3) % OM_TURN_COUNT, right = (to + 1) % OM_TURN_COUNT;
    plane fitting = search->fitting[to];
    if (om_srs_distinct(piece) == OM_TURN_COUNT && to % 2) { /* north and south kick alike */
        send_turn(arrivals, either(search->reached[left], search->reached[right]), fitting, piece,
                  left, to);
        return;
    }
    send_turn(arrivals, search->reached[left], fitting, piece, left, to);
    send_turn(arrivals, search->reached[right], fitting, piece, right, to);
}

/* Tries every key of SRS on every reached pose. False if that adds none. No turn moves an O, so
 * it is searched as if it faced north. */
PLANE_INLINE bool spread_by_srs(struct search *search, int piece)
{
    plane gained = {0};
    EACH (i, piece == OM_PIECE_O ? 1 : OM_TURN_COUNT) {
        /* North and south do not wait for each other, and nor do east and west. */
        int turns = 2 * (i % 2) + i / 2;
        plane before = search->reached[turns], fitting = search->fitting[turns];
        struct arrivals arrivals = {0};
        send(&arrivals, before, (struct om_point){-1, 0});
        send(&arrivals, before, (struct om_point){1, 0});
        if (piece != OM_PIECE_O)
            send_turns(&arrivals, search, piece, turns);
        plane reached = either(before, arrived(&arrivals, fitting, piece == OM_PIECE_I ? 2 : 1));
        search->reached[turns] = reached = fallen(reached, fitting);
        gained = either(gained, without(reached, before));
    }
    return any(gained);
}

#endif
