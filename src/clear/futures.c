/* Walks the trie of the sorted queues, and merges equal nodes from the leaves up. */
#include "clear/futures.h"

#include "base/error.h"
#include "base/memory.h"
#include "clear/index.h"

#include <string.h>

struct merger {
    const struct om_queues *queues;
    om_stock saved;
    struct om_futures *futures;
    struct om_index known; /* by a hash; the tag tells futures with one hash apart */
    omino_error *error;
};

size_t om_end_of_branch(const struct om_queues *queues, size_t first, size_t end, int place)
{
    int piece = om_queue_at(queues->items[first], place);
    while (first < end && om_queue_at(queues->items[first], place) == piece)
        first++;
    return first;
}

static omino_status merge(struct merger *it, const struct om_future *future, uint32_t *number)
{
    struct om_futures *futures = it->futures;
    uint64_t hash = future->count;
    for (int piece = 0; piece < OM_TETROMINOES; piece++)
        hash = hash * OM_GOLDEN_RATIO + future->after[piece];
    uint32_t tag = 0;
    for (int32_t known; (known = om_index_get(&it->known, hash, tag)) != OM_NOT_INDEXED; tag++)
        if (memcmp(&futures->items[known], future, sizeof *future) == 0) {
            *number = known;
            return OMINO_OK;
        }
    if (!OM_RESERVE(futures->items, futures->capacity, futures->count + 1))
        return om_no_memory(it->error);
    *number = futures->count++;
    futures->items[*number] = *future;
    return om_index_put(&it->known, hash, tag, (int32_t)*number, it->error);
}

static omino_status find_future(struct merger *it, size_t first, size_t end, int place,
                                uint32_t *number)
{
    if (!(it->queues->items[first] >> OM_QUEUE_BITS * place))
        return merge(it, &(struct om_future){.count = 1}, number);
    struct om_future future = {.count = end - first};
    for (size_t next; first < end; first = next) {
        int piece = om_queue_at(it->queues->items[first], place);
        next = om_end_of_branch(it->queues, first, end, place);
        OM_TRY(find_future(it, first, next, place + 1, &future.after[piece]));
        const struct om_future *after = &it->futures->items[future.after[piece]];
        future.saving += om_one_of(piece) == it->saved ? after->count : after->saving;
    }
    return merge(it, &future, number);
}

omino_status om_find_futures(const struct om_queues *queues, om_stock saved,
                             struct om_futures *futures, omino_error *error)
{
    *futures = (struct om_futures){0};
    struct merger it = {queues, saved, futures, .error = error};
    omino_status status = merge(&it, &(struct om_future){0}, &futures->first);
    if (status == OMINO_OK)
        status = find_future(&it, 0, queues->count, 0, &futures->first);
    om_index_free(&it.known);
    return status;
}
