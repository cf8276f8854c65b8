#include "format/tiling/key.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_SYMBOL = 3 };

bool om_key_of(const omino_tiling *tiling, struct om_pool *pool, struct om_key *key)
{
    const struct om_grid_colors *mosaic = tiling->target->colors;
    const struct om_kind *kinds = tiling->pieces->kinds;
    int entries = mosaic ? mosaic->palette.count : tiling->pieces->kind_count;
    bool *is_used;
    key->colors = mosaic ? mosaic->palette.colors : om_piece_colors(tiling->pieces, pool);
    OM_POOL_NEW(pool, key->symbols, entries);
    OM_POOL_NEW(pool, is_used, entries);
    if (pool->failed)
        return false;
    for (int64_t i = 0; i < tiling->summary.pieces; i++)
        is_used[om_key_entry(tiling, i)] = true;
    bool has_short_names = !mosaic;
    for (int entry = 0; has_short_names && entry < entries; entry++)
        has_short_names = !is_used[entry] || strlen(kinds[entry].name) <= LONGEST_SYMBOL;
    for (int entry = 0, number = 0; entry < entries; entry++)
        if (is_used[entry] && has_short_names)
            memcpy(key->symbols[entry], kinds[entry].name, LONGEST_SYMBOL);
        else if (is_used[entry])
            snprintf(key->symbols[entry], sizeof *key->symbols, "%d", ++number);
    return true;
}
