/* An agent is a way to choose placements, as a constant table of functions, and its settings. */
#ifndef OM_AGENT_AGENT_H
#define OM_AGENT_AGENT_H

#include "agent/scorer.h"
#include "agent/versus/terms.h"
#include "game/keys.h"

/* What an agent does with the falling piece. */
struct om_plan {
    struct om_pose placement;
    struct om_keys keys; /* the last one locks it; none if the rules have no keys */
};

/* A move that an agent weighed. Values are in the agent's own units, and higher is better. */
struct om_candidate {
    struct om_pose placement;
    double value;       /* -INFINITY if it loses at once */
    double value_ahead; /* after the next piece too: -INFINITY if that may lose, NAN if unseen */
};

struct om_agent;

/* Games must point to the scorer's setup. All but `play` need one that has not ended. */
struct om_method {
    const struct om_rules *only_rules; /* and those with their mechanics; or NULL for any */

    /* Plays until the game ends or game->pieces reaches `until`. NULL in lockstep.h. */
    omino_status (*play)(const struct om_agent *agent, const struct om_scorer *scorer,
                         struct om_game *game, uint64_t until, omino_error *error);

    /* The rest are NULL for a caller's function, about which nothing is known. */

    /* False if memory ran out. The plan can still be played then, but may be a worse one. */
    bool (*plan)(const struct om_agent *agent, const struct om_scorer *scorer,
                 const struct om_game *game, struct om_plan *plan);

    /* Lists the candidates, the most liked first, and gives how many: OM_MAX_PLACEMENTS at most,
     * and none if memory runs out. The versus agent has om_versus_candidates() in its place. */
    int (*rank)(const struct om_agent *agent, const struct om_scorer *scorer,
                const struct om_game *game, struct om_candidate *candidates);

    /* The value of the board as it is. */
    double (*utility)(const struct om_agent *agent, const struct om_scorer *scorer,
                      const struct om_game *game);
};

/* The depth of an agent that searches every piece that it is shown. */
enum { OM_DEPTH_OF_QUEUE = 1 + OM_MAX_PREVIEWS };

/* A plain value that playing never changes, so threads share it. */
struct om_agent {
    const struct om_method *method;
    struct om_weights weights;
    int beam; /* how many of the best moves it follows up with the next piece; 0: no lookahead */
    bool looks_deeper; /* at the piece after that too, where the stack is high */
    const void *extra; /* borrowed; whatever else the method needs */

    /* For om_versus_method, which has no use for `weights`. */
    struct om_term_weights terms;
    uint32_t nodes; /* the placements that it values for a move */
};

enum { OM_DEFAULT_BEAM = 6, OM_MAX_DEPTH = 3 };

/* The most moves in a row that it weighs, its own included. */
static inline int om_agent_depth(const struct om_agent *agent)
{
    if (agent->nodes)
        return OM_DEPTH_OF_QUEUE;
    return agent->beam ? 2 + agent->looks_deeper : 1;
}

extern const struct om_method om_weighted_method, om_tetrix7_method, om_tetrix8_method;

/* The built-in agents; NULL past the last. */
const char *om_agent_name_at(int index);

/* False if no built-in agent has that name. Which agent `best` is depends on the setup. */
bool om_agent_named(const char *name, const struct om_setup *setup, struct om_agent *agent);

omino_status om_agent_from_weights(const double weights[OM_ALL_FEATURES], int depth,
                                   struct om_agent *agent, omino_error *error);

/* Refuses an agent that cannot play under the setup's rules. */
omino_status om_agent_check(const struct om_agent *agent, const char *name,
                            const struct om_setup *setup, omino_error *error);

/* Puts the higher values first, and keeps the order of equal ones. */
void om_sort_candidates(struct om_candidate *candidates, int count);

#endif
