/* What stands behind the public omino_game and omino_agent. */
#ifndef OM_AGENT_PUBLIC_GAME_H
#define OM_AGENT_PUBLIC_GAME_H

#include "agent/agent.h"

/* What a game and its copies share. The last of them to go releases it. */
struct om_shared_game {
    _Atomic size_t users;
    struct om_rules rules;
    struct om_scorer *scorer;
    uint8_t *queue; /* or NULL */
    size_t queue_length;
};

void om_shared_game_free(struct om_shared_game *shared);

struct omino_game {
    struct om_game game;
    struct om_shared_game *shared;
    omino_game_state state;
    char letters[OM_MAX_PREVIEWS + 2];
    struct om_pose placements[OM_MAX_PLACEMENTS];
    struct {
        omino_move move;
        float features[OM_FEATURE_COUNT];
    } moves[OM_MAX_PLACEMENTS];
};

struct omino_agent {
    struct om_agent agent;
    omino_agent_fn *choose; /* instead, if it is not NULL */
    void *context;
    const char *name; /* if it is built in, and so may depend on the setup; else NULL */
};

/* Shows `game` through the public API, and joins the users of `shared`. NULL when memory runs out.
 */
omino_game *om_public_game_new(const struct om_game *game, struct om_shared_game *shared);

/* Refuses an index that names no move. */
omino_status om_check_move(const omino_game *game, size_t index, omino_error *error);

/* omino_evaluate(), for games that start as `start` does, but for their random pieces. */
omino_status om_public_evaluate(const omino_agent *agent, const omino_game *start,
                                uint64_t first_game, uint32_t games, uint64_t max_pieces,
                                const omino_run *run, omino_evaluation *result, omino_error *error);

/* Copies `agent`. */
omino_status om_public_agent_new(const omino_agent *agent, omino_agent **out, omino_error *error);

#endif
