/* The flood for any kick table. */
#ifndef OM_GAME_FLOOD_TABLE_H
#define OM_GAME_FLOOD_TABLE_H

#include "game/flood.h"

/* Sets of keys, with bit 4 * to + from for the turns between those orientations. The slides and the
 * fall have `from` and `to` alike. */
enum { EVERY_KEY = 0xffff, HALF_TURNS = 0x2184, KEYS_TO_NORTH = 0xf, KEYS_FROM_NORTH = 0x1111 };

enum { WIDEST_STEP = OM_MAX_KICK_LENGTH + 1 };

/* The poses of orientation `to` that a slide, or a turn from one of the `sources`, leads to.
 * Vectors shift across lanes only by constants, so it keeps a plane for each sideways step, made by
 * shifts of one. */
PLANE_INLINE plane arrive_by_table(const struct om_turning *turning, const struct search *search,
                                   unsigned sources, int to)
{
    plane fitting_planes[2 * WIDEST_STEP + 1], waiting_planes[2 * WIDEST_STEP + 1];
    plane *fitting = fitting_planes + WIDEST_STEP, *waiting = waiting_planes + WIDEST_STEP;
    fitting[0] = search->fitting[to];
    waiting[0] = (plane){0};
    for (int x = 1; x <= turning->widest_step; x++) {
        fitting[x] = moved(fitting[x - 1], -1, 0);
        fitting[-x] = moved(fitting[1 - x], 1, 0);
        waiting[x] = waiting[-x] = x == 1 ? search->reached[to] : (plane){0};
    }
    for (sources &= ~(1U << to); sources; sources &= sources - 1) {
        int from = om_lowest_bit(sources);
        const struct om_turn *steps = &turning->steps[from][to];
        plane poses = search->reached[from];
        for (const struct om_kick *step = steps->kicks; step < steps->kicks + steps->count;
             step++) {
            waiting[step->x] = either(waiting[step->x], moved(poses, 0, step->y));
            poses = without(poses, step->y < 0 ? moved(fitting[step->x], 0, -step->y)
                                               : lowered(fitting[step->x], step->y));
        }
    }
    plane rightwards = {0}, leftwards = {0};
    for (int x = turning->widest_step; x > 0; x--) {
        rightwards = moved(either(rightwards, waiting[x]), 1, 0);
        leftwards = moved(either(leftwards, waiting[-x]), -1, 0);
    }
    return both(either(waiting[0], either(rightwards, leftwards)), fitting[0]);
}

/* The keys that end in an orientation, if it has poses that are not reached. */
PLANE_INLINE unsigned keys_of_use(const struct search *search, int to)
{
    return any(without(search->fitting[to], search->reached[to])) * (KEYS_TO_NORTH << 4 * to);
}

/* Reaches every pose. Only the `untried` keys may add any at first; a key is untried again once the
 * orientation that it starts from has gained. */
PLANE_TARGET static void flood_by_table(const struct om_turning *turning, struct search *search,
                                        unsigned untried)
{
    unsigned useful = 0;
    EACH (turns, OM_TURN_COUNT)
        useful |= keys_of_use(search, turns);
    while (untried &= useful) {
        int to = om_lowest_bit(untried) / 4;
        unsigned sources = untried >> 4 * to & KEYS_TO_NORTH, tried = KEYS_TO_NORTH << 4 * to;
        plane before = search->reached[to];
        plane reached = either(before, arrive_by_table(turning, search, sources, to));
        search->reached[to] = reached = fallen(reached, search->fitting[to]);
        untried = (untried & ~tried) | any(without(reached, before)) * (KEYS_FROM_NORTH << to);
        useful = (useful & ~tried) | keys_of_use(search, to);
    }
}

#endif
