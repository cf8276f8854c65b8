/* Gathers the moves of many games as arrays, for a caller's function to score. */
#ifndef OM_AGENT_AFTERSTATES_H
#define OM_AGENT_AFTERSTATES_H

#include "agent/scorer.h"
#include "base/memory.h"
#include "omino/research.h"

/* Start from {0}, and release `pool`. Setting `count` to 0 empties it. */
struct om_afterstates {
    size_t count, capacity;
    double *scores;
    float (*features)[OM_ALL_FEATURES];
    uint32_t *game;
    uint8_t *boards, *previews, *piece, *hold, *lines, *attack, *combo, *back_to_back;
    struct om_pool pool;
};

/* For an empty one: makes room for that many moves. False if memory ran out. */
bool om_afterstates_reserve(struct om_afterstates *all, const struct om_setup *setup, size_t count);

/* Adds placements that fit. There must be room for them. */
void om_afterstates_add(struct om_afterstates *all, const struct om_scorer *scorer,
                        const struct om_game *game, uint32_t number,
                        const struct om_pose *placements, int count);

omino_afterstates om_afterstates_view(const struct om_afterstates *all,
                                      const struct om_setup *setup);

#endif
