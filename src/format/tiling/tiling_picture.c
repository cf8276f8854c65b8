#include "format/tiling/tiling_file.h"

#include "format/tiling/key.h"

/* Where cells may stay bare, those must look different from what is no cell. */
static enum om_mark mark_of(const omino_grid *target, int x, int y, bool is_covered)
{
    if (om_grid_get(target, x, y))
        return is_covered ? OM_MARK_NONE : OM_MARK_MISSING;
    if (target->optional && om_grid_get(target->optional, x, y))
        return OM_MARK_NONE;
    return is_covered ? OM_MARK_EXCESS : target->optional ? OM_MARK_OUTSIDE : OM_MARK_NONE;
}

static omino_style style_that_suits(const omino_tiling *tiling)
{
    if (!tiling->bill)
        return OMINO_STYLE_FILL;
    bool is_small =
        (int64_t)tiling->summary.width * tiling->summary.height <= OM_MOST_DETAILED_CELLS;
    return is_small && !tiling->bill->is_poster ? OMINO_STYLE_STUDS : OMINO_STYLE_FLAT;
}

bool om_tiling_picture(const omino_tiling *tiling, struct om_pool *pool, struct om_picture *picture)
{
    const omino_summary *summary = &tiling->summary;
    size_t cells = (size_t)summary->width * summary->height;
    uint32_t *numbers, *colors;
    uint8_t *marks;
    const char **names, **keys = NULL;
    struct om_key key;
    OM_POOL_NEW(pool, numbers, cells);
    OM_POOL_NEW(pool, marks, cells);
    OM_POOL_NEW(pool, colors, summary->pieces + 1);
    OM_POOL_NEW(pool, names, summary->pieces + 1);
    if (tiling->target->colors)
        OM_POOL_NEW(pool, keys, summary->pieces + 1);
    if (pool->failed || !om_key_of(tiling, pool, &key))
        return false;
    for (int64_t i = 0; i < summary->pieces; i++) {
        int entry = om_key_entry(tiling, i);
        colors[i + 1] = key.colors[entry];
        names[i + 1] = omino_tiling_piece_name(tiling, i + 1);
        if (keys)
            keys[i + 1] = key.symbols[entry];
    }
    omino_tiling_numbers(tiling, numbers);
    const omino_grid *optional = tiling->target->optional;
    for (int y = 0, i = 0; (summary->errors || optional) && y < summary->height; y++)
        for (int x = 0; x < summary->width; x++, i++)
            marks[i] = mark_of(tiling->target, x, y, numbers[i]);
    *picture = (struct om_picture){summary->width,
                                   summary->height,
                                   numbers,
                                   marks,
                                   colors,
                                   .names = names,
                                   .drawing = {style_that_suits(tiling)},
                                   .keys = keys};
    return true;
}
