/* Open addressing with linear probing, at most half full. */
#include "clear/index.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"

enum { LEAST_SLOTS = 64 };

struct om_index_entry {
    uint64_t key;
    uint32_t tag;
    int32_t successor; /* of the number, so that 0 is a free slot */
};

static struct om_index_entry *entry_for(const struct om_index *index, uint64_t key, uint32_t tag)
{
    for (size_t slot = om_hash(key + tag * OM_GOLDEN_RATIO);; slot++) {
        struct om_index_entry *entry = &index->entries[slot & (index->slots - 1)];
        if (!entry->successor || (entry->key == key && entry->tag == tag))
            return entry;
    }
}

int32_t om_index_get(const struct om_index *index, uint64_t key, uint32_t tag)
{
    return index->slots ? entry_for(index, key, tag)->successor - 1 : OM_NOT_INDEXED;
}

static bool grow(struct om_index *index)
{
    struct om_index larger = {.count = index->count,
                              .slots = OM_MAX(2 * index->slots, LEAST_SLOTS)};
    larger.entries = om_allocate(larger.slots, sizeof *larger.entries);
    if (!larger.entries)
        return false;
    for (size_t i = 0; i < index->slots; i++)
        if (index->entries[i].successor)
            *entry_for(&larger, index->entries[i].key, index->entries[i].tag) = index->entries[i];
    free(index->entries);
    *index = larger;
    return true;
}

omino_status om_index_put(struct om_index *index, uint64_t key, uint32_t tag, int32_t number,
                          omino_error *error)
{
    if (index->count == OM_MAX_INDEXED)
        return om_fail(error, OMINO_LIMIT,
                       "the queues lead to over %d million positions; lay the first pieces, or "
                       "give fewer queues",
                       OM_MAX_INDEXED / 1000000);
    if (2 * index->count >= index->slots && !grow(index))
        return om_no_memory(error);
    *entry_for(index, key, tag) = (struct om_index_entry){key, tag, number + 1};
    index->count++;
    return OMINO_OK;
}

void om_index_free(struct om_index *index)
{
    free(index->entries);
    *index = (struct om_index){0};
}
