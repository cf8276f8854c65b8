/* A game's snapshot is a head, and then what is left of its queue. A batch's is those of its games
 * in a row. An episode indexes tables by its pieces and sides, so the checksum also covers all that
 * must agree between the two batches. */
#include "env/env.h"

#include "base/memory.h"
#include "base/options.h"

#include <stdio.h>

struct head {
    uint64_t checksum; /* of all that follows */
    uint64_t has_queue;
    struct om_episode episode; /* as it lies in memory, without its pointers */
};

static uint64_t hash_of(uint64_t hash, const void *data, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        if (size - at >= sizeof word)
            memcpy(&word, (const char *)data + at, sizeof word);
        else
            memcpy(&word, (const char *)data + at, size - at);
        hash = om_hash(hash ^ word);
    }
    return hash;
}

uint64_t om_env_kind(const omino_env *env)
{
    const struct om_setup *setup = om_env_setup(env);
    const struct om_rules *rules = setup->rules;
    char kind[128];
    snprintf(kind, sizeof kind, "%s %d %x %d %dx%d %d %s", omino_version(),
             env->options.by_keys ? (int)env->options.gravity : -1, rules->keys, (int)rules->spins,
             setup->width, setup->height, setup->previews, rules->name);
    uint64_t hash = hash_of(sizeof(struct head), kind, strlen(kind));
    hash = hash_of(hash, &rules->randomizer, sizeof rules->randomizer);
    hash = hash_of(hash, &rules->attack, sizeof rules->attack);
    return hash_of(hash, &rules->kicks, sizeof rules->kicks);
}

static uint64_t checksum(const omino_env *env, const char *snapshot, size_t size)
{
    return hash_of(env->kind, snapshot + sizeof(uint64_t), size - sizeof(uint64_t));
}

size_t omino_env_snapshot_game(const omino_env *env, size_t index, void *bytes, size_t capacity)
{
    if (!env || index >= env->options.count)
        return 0;
    const struct om_episode *episode = &env->slots[index].episode;
    const struct om_dealer *dealer = &episode->game.dealer;
    size_t size = sizeof(struct head) + dealer->queue_length;
    if (!bytes || capacity < size)
        return size;
    struct head head = {.has_queue = dealer->queue != NULL, .episode = *episode};
    head.episode.game.setup = NULL;
    head.episode.game.dealer.queue = NULL;
    memcpy(bytes, &head, sizeof head);
    if (dealer->queue)
        memcpy((char *)bytes + sizeof head, dealer->queue, dealer->queue_length);
    head.checksum = checksum(env, bytes, size);
    memcpy(bytes, &head.checksum, sizeof head.checksum);
    return size;
}

size_t omino_env_snapshot(const omino_env *env, void *bytes, size_t capacity)
{
    size_t size = 0, count = env ? env->options.count : 0;
    for (size_t i = 0; i < count; i++)
        size += omino_env_snapshot_game(env, i, NULL, 0);
    for (size_t i = 0, at = 0; bytes && capacity >= size && i < count; i++)
        at += omino_env_snapshot_game(env, i, (char *)bytes + at, size - at);
    return size;
}

/* The size of the game's snapshot that `bytes` start with, or 0 if it is not sound. */
static size_t sound_size(const omino_env *env, const char *bytes, size_t available)
{
    struct head head;
    if (available < sizeof head)
        return 0;
    memcpy(&head, bytes, sizeof head);
    size_t pieces = head.episode.game.dealer.queue_length, size = sizeof head + pieces;
    return pieces <= available - sizeof head && head.checksum == checksum(env, bytes, size) ? size
                                                                                            : 0;
}

static bool has_every_game(const omino_env *env, const char *bytes, size_t size)
{
    size_t games = 0;
    for (size_t taken; (taken = sound_size(env, bytes, size)); games++) {
        bytes += taken;
        size -= taken;
    }
    return games == env->options.count && !size;
}

/* Gives the end of the game's snapshot, or NULL when memory runs out. */
static const char *restore_game(omino_env *env, size_t index, const char *bytes)
{
    struct head head;
    memcpy(&head, bytes, sizeof head);
    struct om_dealer *dealer = &head.episode.game.dealer;
    uint8_t *queue =
        head.has_queue ? om_duplicate(bytes + sizeof head, dealer->queue_length, 1) : NULL;
    if (head.has_queue && !queue)
        return NULL;
    dealer->queue = queue;
    head.episode.game.setup = om_env_setup(env);
    struct om_slot *slot = &env->slots[index];
    free(slot->queue);
    slot->queue = queue;
    slot->episode = head.episode;
    om_env_report(env, index, OM_ALL_NEW);
    return bytes + sizeof head + dealer->queue_length;
}

omino_status omino_env_restore(omino_env *env, const void *bytes, size_t size, omino_error *error)
{
    OM_REFUSE_NULL(env, error);
    OM_REFUSE_NULL(bytes, error);
    if (!has_every_game(env, bytes, size))
        return om_bad_input(error, "this state is damaged, or was saved with other options or by "
                                   "another build of omino");
    for (size_t i = 0; bytes && i < env->options.count; i++)
        bytes = restore_game(env, i, bytes);
    om_env_count_actions_in_use(env);
    return bytes ? OMINO_OK : om_no_memory(error);
}
