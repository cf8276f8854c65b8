/* Makes a batch, and releases it. */
#include "env/env.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

static omino_status choose_reward(omino_env *env, omino_error *error)
{
    static const char *const names[] = {
        [OM_REWARD_LINES] = "lines", [OM_REWARD_SCORE] = "score", [OM_REWARD_ATTACK] = "attack"};
    const struct om_rules *rules = om_env_setup(env)->rules;
    const char *name = env->options.reward;
    env->options.reward = NULL; /* the caller lends it only for this call */
    if (!name)
        name = names[OM_REWARD_LINES];
    env->reward = 0;
    while (env->reward < OM_LENGTH(names) && strcmp(name, names[env->reward]) != 0)
        env->reward++;
    if (env->reward == OM_LENGTH(names))
        return om_bad_input(error, "there is no reward '%.40s'; choose lines, score or attack",
                            name);
    if (env->reward == OM_REWARD_ATTACK && !rules->has_attack)
        return om_bad_input(error, "the %s rules have no attack to reward", rules->name);
    return OMINO_OK;
}

static omino_status set_up(omino_env *env, const omino_game_options *game, omino_error *error)
{
    if (!env->options.count)
        return om_bad_input(error, "an environment needs at least one game");
    if (env->options.flags & ~(uint64_t)OMINO_ENV_ON_REQUEST)
        return om_bad_input(error, "this library does not know all of the environment's flags");
    OM_TRY(choose_reward(env, error));
    OM_TRY(om_env_lay_out_actions(env, error));
    env->slots = om_allocate(env->options.count, sizeof *env->slots);
    if (!env->slots || !om_env_allocate_arrays(env))
        return om_no_memory(error);
    for (size_t i = 0; i < env->options.count; i++)
        env->slots[i].episode = (struct om_episode){.game = env->start->game,
                                                    .seed = game->seed + i,
                                                    .next_number = game->number,
                                                    .has_ended = true};
    om_env_prepare_observations(env);
    env->kind = om_env_kind(env);
    return OMINO_OK;
}

omino_status om_env_new(omino_game *start, const omino_game_options *game,
                        const omino_env_options *options, omino_env **out, omino_error *error)
{
    omino_env *env = om_allocate(1, sizeof *env);
    if (!env) {
        omino_game_free(start);
        return om_no_memory(error);
    }
    env->start = start;
    env->options = *options;
    omino_status status = set_up(env, game, error);
    if (status == OMINO_OK)
        *out = env;
    else
        omino_env_free(env);
    return status;
}

void omino_env_free(omino_env *env)
{
    if (!env)
        return;
    omino_game_free(env->start);
    for (size_t i = 0; env->slots && i < env->options.count; i++)
        free(env->slots[i].queue);
    free(env->slots);
    free(env->placements);
    free(env->actions);
    for (int i = 0; i < OM_ENV_FIELDS; i++)
        free(env->fields[i].data);
    free(env);
}

const omino_env_state *omino_env_view(const omino_env *env)
{
    return env ? &env->state : NULL;
}

omino_status om_env_check_index(const omino_env *env, size_t index, omino_error *error)
{
    if (index < env->options.count)
        return OMINO_OK;
    return om_bad_input(error, "there is no game %zu; they go from 0 to %u", index,
                        env->options.count - 1);
}
