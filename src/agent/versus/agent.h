/* The versus search as an agent, for games in this process. */
#ifndef OM_AGENT_VERSUS_AGENT_H
#define OM_AGENT_VERSUS_AGENT_H

#include "agent/agent.h"

enum { OM_DEFAULT_NODES = 20000, OM_MOST_NODES = 1000000000 };

struct om_beam;

extern const struct om_method om_versus_method;

/* Only rules with kicks, on their standard board. */
bool om_versus_plays(const struct om_setup *setup);

struct om_agent om_versus_agent(const struct om_term_weights *weights, uint32_t nodes);

/* Stands for om_method's `rank`, which this agent lacks, so that one search serves for all. */
int om_versus_candidates(const struct om_beam *beam, struct om_candidate *candidates);

/* The move for a game that goes on, from what `beam` kept of the move before. The piece must not
 * have moved or been held. */
struct om_pose om_versus_move(struct om_beam *beam, const struct om_game *game, uint64_t nodes);

#endif
