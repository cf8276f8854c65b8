/* Agents that score the moves of many games in one call. */
#ifndef OM_AGENT_LOCKSTEP_H
#define OM_AGENT_LOCKSTEP_H

#include "agent/evaluate.h"

/* An agent's `extra` is the omino_agent that has the function. */
extern const struct om_method om_lockstep_method;

/* As om_play_batch(), where some agents may have that method. They play on the caller's thread. */
om_batch_fn om_play_mixed_batch;

#endif
