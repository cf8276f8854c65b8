/* The search of the agents that play by weights. */
#ifndef OM_AGENT_LOOKAHEAD_H
#define OM_AGENT_LOOKAHEAD_H

#include "agent/agent.h"

#define OM_UNSEEN INT64_MIN

/* The moves of one position. */
struct om_weighing {
    struct om_pose placements[OM_MAX_PLACEMENTS];
    int32_t scores[OM_MAX_PLACEMENTS];
    int64_t ahead[OM_MAX_PLACEMENTS]; /* by the deepest look taken, or OM_UNSEEN */
    int count, chosen;
};

/* Does a score of `ahead` hold a lost game? */
static inline bool om_risks_loss(int64_t ahead)
{
    return ahead < OM_LOST_SCORE / 2;
}

/* The game must not have ended. */
void om_weigh_moves(const struct om_agent *agent, const struct om_scorer *scorer,
                    const struct om_game *game, struct om_weighing *weighing);

#endif
