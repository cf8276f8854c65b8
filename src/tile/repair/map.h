/* A hash map from non-zero keys to ints. Start from {0}. */
#ifndef OM_TILE_REPAIR_MAP_H
#define OM_TILE_REPAIR_MAP_H

#include "base/random.h"

#include <stdbool.h>
#include <stddef.h>

struct om_map {
    struct om_map_entry {
        uint64_t key;
        int value;
    } * entries;
    size_t count, capacity;
    int bits;
};

/* Makes room for `extra` more keys. False when memory runs out. */
bool om_map_reserve(struct om_map *map, size_t extra);

/* Empties the map, which may be used again. */
void om_map_release(struct om_map *map);

static inline struct om_map_entry *om_map_slot(const struct om_map *map, uint64_t key)
{
    size_t slot = key * OM_GOLDEN_RATIO >> (64 - map->bits);
    while (map->entries[slot].key && map->entries[slot].key != key)
        slot = (slot + 1) & (map->capacity - 1);
    return &map->entries[slot];
}

/* 0 for a key that is absent. */
static inline int om_map_get(const struct om_map *map, uint64_t key)
{
    return om_map_slot(map, key)->value;
}

/* Adds the key with the value 0 if it is absent, for which there must be room. */
static inline int *om_map_at(struct om_map *map, uint64_t key)
{
    struct om_map_entry *entry = om_map_slot(map, key);
    map->count += !entry->key;
    entry->key = key;
    return &entry->value;
}

#endif
