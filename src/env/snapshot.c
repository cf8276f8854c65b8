/* A snapshot is a checksum and then the episodes as they lie in memory. They index tables by their
 * pieces and sides, so the checksum also covers all that must agree between the two batches. */
#include "env/env.h"

#include "base/options.h"

#include <stdio.h>

static uint64_t fnv1a(uint64_t hash, const void *data, size_t size)
{
    for (const unsigned char *byte = data; size--; byte++)
        hash = (hash ^ *byte) * UINT64_C(0x100000001b3);
    return hash;
}

static size_t episode_bytes(const omino_env *env)
{
    return env->options.count * sizeof *env->episodes;
}

static uint64_t checksum(const omino_env *env, const void *episodes)
{
    const struct om_setup *setup = om_env_setup(env);
    const struct om_rules *rules = setup->rules;
    char kind[128];
    snprintf(kind, sizeof kind, "%s %s %x %d %dx%d %d %zu", omino_version(), rules->name,
             rules->keys, (int)rules->spins, setup->width, setup->height, setup->previews,
             env->start->shared->queue_length);
    uint64_t hash = fnv1a(UINT64_C(0xcbf29ce484222325), kind, strlen(kind));
    hash = fnv1a(hash, &rules->randomizer, sizeof rules->randomizer);
    hash = fnv1a(hash, &rules->attack, sizeof rules->attack);
    hash = fnv1a(hash, &rules->kicks, sizeof rules->kicks);
    return fnv1a(hash, episodes, episode_bytes(env));
}

size_t omino_env_snapshot(const omino_env *env, void *bytes, size_t capacity)
{
    if (!env)
        return 0;
    size_t size = sizeof(uint64_t) + episode_bytes(env);
    if (bytes && capacity >= size) {
        uint64_t sum = checksum(env, env->episodes);
        memcpy(bytes, &sum, sizeof sum);
        memcpy((char *)bytes + sizeof sum, env->episodes, episode_bytes(env));
    }
    return size;
}

static bool is_sound(const omino_env *env, const char *bytes, size_t size)
{
    if (size != omino_env_snapshot(env, NULL, 0))
        return false;
    uint64_t sum = checksum(env, bytes + sizeof sum);
    return memcmp(&sum, bytes, sizeof sum) == 0;
}

omino_status omino_env_restore(omino_env *env, const void *bytes, size_t size, omino_error *error)
{
    OM_REFUSE_NULL(env, error);
    OM_REFUSE_NULL(bytes, error);
    if (!is_sound(env, bytes, size))
        return om_bad_input(error, "this environment is damaged, or was saved with other options "
                                   "or by another build of omino");
    memcpy(env->episodes, (const char *)bytes + sizeof(uint64_t), episode_bytes(env));
    const struct om_shared_game *shared = env->start->shared;
    for (size_t i = 0; i < env->options.count; i++) {
        struct om_game *game = &env->episodes[i].game;
        game->setup = om_env_setup(env);
        if (shared->queue)
            game->dealer.queue = shared->queue + shared->queue_length - game->dealer.queue_length;
        om_env_observe(env, i);
    }
    om_env_count_actions_in_use(env);
    return OMINO_OK;
}
