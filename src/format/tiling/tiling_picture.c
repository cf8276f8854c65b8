#include "format/tiling/tiling_file.h"

#include "base/memory.h"

/* 0 if the shape is no tetromino. */
static uint32_t game_color(const struct om_shape *shape)
{
    struct om_shape turned = *shape;
    for (int turn = 0; turn < 4; turn++, turned = om_shape_turned(&turned))
        for (int i = 0; i < OM_TETROMINOES; i++) {
            struct om_shape north = om_shape_from_drawing(om_tetromino(i)->drawing);
            if (om_shape_equal(&turned, &north))
                return om_tetromino(i)->color;
        }
    return 0;
}

/* Tetrominoes wear the game's colours; 0 for other shapes, or if two kinds would share one. */
static void choose_game_colors(const omino_pieces *pieces, uint32_t *colors)
{
    int ids[OM_COURSEWORK_SHAPES];
    if (pieces->kind_count == pieces->piece_count && om_coursework_ids(pieces, ids))
        for (int i = 0; i < pieces->piece_count; i++)
            colors[i] = game_color(&pieces->shapes[pieces->pieces[i].first_shape]);
}

/* A lone kind has a colour for each way that it lies. */
static uint32_t color_of(const omino_tiling *tiling, int64_t index, const uint32_t *game_colors)
{
    struct om_placement at = tiling->placements[index];
    int kind = om_placement_kind(tiling, index);
    if (tiling->target->colors)
        return tiling->target->colors->palette.colors[om_placement_color(tiling, at)];
    if (tiling->pieces->kind_count == 1)
        return om_palette_color(at.shape);
    return game_colors[kind] ? game_colors[kind] : om_palette_color(kind);
}

/* Where cells may stay bare, those must look different from what is no cell. */
static enum om_mark mark_of(const omino_grid *target, int x, int y, bool is_covered)
{
    if (om_grid_get(target, x, y))
        return is_covered ? OM_MARK_NONE : OM_MARK_MISSING;
    if (target->optional && om_grid_get(target->optional, x, y))
        return OM_MARK_NONE;
    return is_covered ? OM_MARK_EXCESS : target->optional ? OM_MARK_OUTSIDE : OM_MARK_NONE;
}

bool om_tiling_picture(const omino_tiling *tiling, struct om_pool *pool, struct om_picture *picture)
{
    const omino_summary *summary = &tiling->summary;
    size_t cells = (size_t)summary->width * summary->height;
    uint32_t *numbers, *colors, *game_colors;
    uint8_t *marks;
    const char **names;
    OM_POOL_NEW(pool, numbers, cells);
    OM_POOL_NEW(pool, marks, cells);
    OM_POOL_NEW(pool, colors, summary->pieces + 1);
    OM_POOL_NEW(pool, names, summary->pieces + 1);
    OM_POOL_NEW(pool, game_colors, tiling->pieces->kind_count);
    if (pool->failed)
        return false;
    choose_game_colors(tiling->pieces, game_colors);
    for (int64_t i = 0; i < summary->pieces; i++) {
        colors[i + 1] = color_of(tiling, i, game_colors);
        names[i + 1] = omino_tiling_piece_name(tiling, i + 1);
    }
    omino_tiling_numbers(tiling, numbers);
    const omino_grid *optional = tiling->target->optional;
    for (int y = 0, i = 0; (summary->errors || optional) && y < summary->height; y++)
        for (int x = 0; x < summary->width; x++, i++)
            marks[i] = mark_of(tiling->target, x, y, numbers[i]);
    *picture = (struct om_picture){summary->width, summary->height, numbers,
                                   marks,          colors,          .names = names};
    return true;
}
