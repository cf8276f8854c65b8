/* Episodes: how they start, what an action does, and when they end. */
#include "env/env.h"

#include "base/options.h"

#include <inttypes.h>
#include <stdlib.h>

struct om_start om_env_usual_start(const omino_env *env)
{
    return (struct om_start){env->start->game.board, env->start->game.hold};
}

void om_env_reset(omino_env *env, size_t index, const uint64_t *seed, const struct om_start *start)
{
    struct om_slot *slot = &env->slots[index];
    struct om_episode *episode = &slot->episode;
    const struct om_shared_game *shared = env->start->shared;
    if (seed) {
        episode->seed = *seed;
        episode->next_number = 0;
    }
    free(slot->queue);
    slot->queue = start->queue;
    om_game_start(&episode->game, om_env_setup(env), &start->board,
                  om_dealer_for(episode->seed, episode->next_number++,
                                start->queue ? start->queue : shared->queue,
                                start->queue ? start->queue_length : shared->queue_length));
    episode->game.hold = start->hold;
    episode->steps = 0;
    episode->outcome = (struct om_outcome){0};
    episode->falls_in = env->options.gravity;
    episode->has_ended = false;
    om_env_report(env, index, OM_ALL_NEW);
}

static void restart(omino_env *env, size_t index, const uint64_t *seed)
{
    struct om_start start = om_env_usual_start(env);
    om_env_reset(env, index, seed, &start);
}

omino_status omino_env_reset(omino_env *env, size_t index, const uint64_t *seed, omino_error *error)
{
    OM_REFUSE_NULL(env, error);
    OM_TRY(om_env_check_index(env, index, error));
    restart(env, index, seed);
    return OMINO_OK;
}

/* A new piece gets the whole interval before it first falls. */
static void press(const omino_env *env, struct om_episode *episode, int action)
{
    struct om_game *game = &episode->game;
    uint64_t pieces = game->pieces;
    bool could_hold = game->can_hold;
    if (action + 1 < env->state.action_count)
        om_game_press(game, env->keys[action]);
    if (!env->options.gravity || game->phase != OMINO_PHASE_PLAYING)
        return;
    bool is_new = game->pieces != pieces || game->can_hold != could_hold;
    if (!is_new && --episode->falls_in)
        return;
    episode->falls_in = env->options.gravity;
    if (!is_new && !om_game_move(game, &game->falling, OMINO_KEY_DOWN))
        om_game_place(game, game->falling);
}

static uint64_t total_reward(const omino_env *env, const struct om_game *game)
{
    return env->reward == OM_REWARD_LINES   ? game->lines
           : env->reward == OM_REWARD_SCORE ? game->score
                                            : game->attack;
}

/* A masked action loses. Gives whether it was legal. */
static bool place(omino_env *env, size_t index, int action)
{
    struct om_slot *slot = &env->slots[index];
    const int16_t *actions = om_env_actions(env, index);
    for (int i = 0; i < slot->choices; i++)
        if (actions[i] == action) {
            om_game_place(&slot->episode.game, om_env_placements(env, index)[i]);
            return true;
        }
    slot->episode.game.phase = OMINO_PHASE_LOST;
    return false;
}

static void step_episode(omino_env *env, size_t index, int action)
{
    struct om_episode *episode = &env->slots[index].episode;
    const struct om_game *game = &episode->game;
    uint64_t reward = total_reward(env, game), lines = game->lines, pieces = game->pieces;
    bool is_legal = true, could_hold = game->can_hold;
    if (env->options.by_keys)
        press(env, episode, action);
    else
        is_legal = place(env, index, action);
    episode->steps++;
    bool is_at_limit = env->options.max_steps && episode->steps >= env->options.max_steps;
    episode->outcome =
        (struct om_outcome){.reward = total_reward(env, game) - reward,
                            .lines = game->lines - lines,
                            .is_illegal = !is_legal,
                            .is_terminal = game->phase == OMINO_PHASE_LOST,
                            .is_truncated = game->phase == OMINO_PHASE_QUEUE_ENDED || is_at_limit};
    episode->has_ended = game->phase != OMINO_PHASE_PLAYING || is_at_limit;
    if (game->pieces == pieces)
        om_env_report(env, index, game->can_hold == could_hold ? OM_MOVED : OM_DEALT);
    else
        om_env_report(env, index, game->cleared_rows || game->risen ? OM_ALL_NEW : OM_LOCKED_LAST);
}

static void step_or_restart(omino_env *env, size_t index, int64_t action)
{
    if (env->slots[index].episode.has_ended)
        restart(env, index, NULL);
    else
        step_episode(env, index, (int)action);
}

enum { GROUP = 256, KINDS_OF_STEP = 2 * (OM_KEY_COUNT + 1) };

/* A key is little work beside a mispredicted branch. So the games of a group take their turns
 * sorted by their key, and by whether gravity is due. */
static void step_by_keys(omino_env *env, size_t first, const int64_t *actions)
{
    uint8_t games[KINDS_OF_STEP][GROUP] = {{0}};
    int counts[KINDS_OF_STEP] = {0};
    for (size_t i = 0; i < OM_MIN(env->options.count - first, GROUP); i++) {
        const struct om_episode *episode = &env->slots[first + i].episode;
        int kind = episode->has_ended ? 0 : 2 * (int)actions[first + i] + (episode->falls_in == 1);
        games[kind][counts[kind]++] = (uint8_t)i;
    }
    for (int kind = 0; kind < KINDS_OF_STEP; kind++)
        for (int i = 0; i < counts[kind]; i++)
            step_or_restart(env, first + games[kind][i], kind / 2);
}

static void step_by_placements(omino_env *env, const int64_t *actions)
{
    for (size_t i = 0; i < env->options.count; i++) {
        if (i + 1 < env->options.count)
            om_env_prefetch(env, i + 1);
        step_or_restart(env, i, actions[i]);
    }
}

static omino_status check_actions(const omino_env *env, const int64_t *actions, omino_error *error)
{
    for (size_t i = 0; i < env->options.count; i++) {
        const struct om_episode *episode = &env->slots[i].episode;
        if ((actions[i] < 0 || actions[i] >= env->state.action_count) && !episode->has_ended)
            return om_bad_input(error, "there is no action %" PRId64 "; they go from 0 to %d",
                                actions[i], env->state.action_count - 1);
        if (!env->options.restarts && episode->has_ended)
            return env->options.count == 1
                       ? om_bad_input(error, "the episode has ended; call reset()")
                       : om_bad_input(error, "the episode of game %zu has ended; call reset()", i);
    }
    return OMINO_OK;
}

omino_status omino_env_step(omino_env *env, const int64_t *actions, omino_error *error)
{
    OM_REFUSE_NULL(env, error);
    OM_REFUSE_NULL(actions, error);
    OM_TRY(check_actions(env, actions, error));
    if (env->options.by_keys)
        for (size_t first = 0; first < env->options.count; first += GROUP)
            step_by_keys(env, first, actions);
    else
        step_by_placements(env, actions);
    om_env_count_actions_in_use(env);
    return OMINO_OK;
}
