#include "tile/repair/map.h"

#include "base/bits.h"
#include "base/memory.h"

bool om_map_reserve(struct om_map *map, size_t extra)
{
    if (2 * (map->count + extra) < map->capacity)
        return true;
    int bits = om_bit_length(4 * (map->count + extra) | 255);
    struct om_map grown = {om_allocate((size_t)1 << bits, sizeof *grown.entries), map->count,
                           (size_t)1 << bits, bits};
    if (!grown.entries)
        return false;
    for (size_t slot = 0; slot < map->capacity; slot++)
        if (map->entries[slot].key)
            *om_map_slot(&grown, map->entries[slot].key) = map->entries[slot];
    free(map->entries);
    *map = grown;
    return true;
}

void om_map_release(struct om_map *map)
{
    free(map->entries);
    *map = (struct om_map){0};
}
