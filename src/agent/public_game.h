/* What stands behind the public omino_game and omino_agent. */
#ifndef OM_AGENT_PUBLIC_GAME_H
#define OM_AGENT_PUBLIC_GAME_H

#include "agent/agent.h"
#include "omino/research.h"

struct om_batch;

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
    omino_agent_fn *choose;  /* instead, if it is not NULL */
    omino_scoring_fn *score; /* likewise */
    void *context;
    const char *name; /* if it is built in, and so may depend on the setup; else NULL */
};

/* Shows `game` through the public API, and joins the users of `shared`. NULL when memory runs out.
 */
omino_game *om_public_game_new(const struct om_game *game, struct om_shared_game *shared);

void om_cells_of_pose(const struct om_game *game, struct om_pose pose, omino_cell *cells);

/* Refuses an index that names no move. */
omino_status om_check_move(const omino_game *game, size_t index, omino_error *error);

/* Which agent it is in that setup. Refuses a caller's function. */
omino_status om_resolve_agent(const omino_agent *agent, const struct om_setup *setup,
                              struct om_agent *resolved, omino_error *error);

/* An agent of any kind in the games of an evaluation. */
struct om_player {
    const omino_agent *agent;
    struct om_shared_game *shared;
};

/* `*resolved` borrows `player`. */
omino_status om_agent_of_player(const struct om_player *player, struct om_agent *resolved,
                                omino_error *error);

/* Games that start as `start` does, but for their random pieces. Agents and limits are left 0. */
struct om_batch om_batch_from(const omino_game *start, uint64_t seed, uint64_t first_game);

/* omino_evaluate(), for such games. */
omino_status om_public_evaluate(const omino_agent *agent, const omino_game *start,
                                uint64_t first_game, uint32_t games, uint64_t max_pieces,
                                const omino_run *run, omino_evaluation *result, omino_error *error);

/* Copies `agent`. */
omino_status om_public_agent_new(const omino_agent *agent, omino_agent **out, omino_error *error);

#endif
