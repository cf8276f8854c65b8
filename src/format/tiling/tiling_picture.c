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

/* Tetrominoes wear the game's colours, and a lone piece has one for each way that it lies. */
static void choose_shape_colors(const omino_pieces *pieces, uint32_t *colors)
{
    int ids[OM_COURSEWORK_SHAPES];
    bool tetrominoes = om_coursework_ids(pieces, ids);
    for (int i = 0; i < pieces->shape_count; i++) {
        int piece = pieces->piece_of_shape[i];
        colors[i] = pieces->piece_count == 1 ? om_palette_color(i)
                    : tetrominoes ? game_color(&pieces->shapes[pieces->pieces[piece].first_shape])
                                  : om_palette_color(piece);
    }
}

bool om_tiling_picture(const omino_tiling *tiling, struct om_pool *pool, struct om_picture *picture)
{
    const omino_summary *summary = &tiling->summary;
    size_t cells = (size_t)summary->width * summary->height;
    uint32_t *numbers, *colors, *shape_colors;
    uint8_t *marks;
    const char **names;
    OM_POOL_NEW(pool, numbers, cells);
    OM_POOL_NEW(pool, marks, cells);
    OM_POOL_NEW(pool, colors, summary->pieces + 1);
    OM_POOL_NEW(pool, names, summary->pieces + 1);
    OM_POOL_NEW(pool, shape_colors, tiling->pieces->shape_count);
    if (pool->failed)
        return false;
    choose_shape_colors(tiling->pieces, shape_colors);
    const struct om_grid_colors *mosaic = tiling->target->colors;
    for (int64_t i = 0; i < summary->pieces; i++) {
        struct om_placement at = tiling->placements[i];
        colors[i + 1] = mosaic ? mosaic->palette.colors[om_placement_color(tiling, at)]
                               : shape_colors[at.shape];
        names[i + 1] = omino_tiling_piece_name(tiling, i + 1);
    }
    omino_tiling_numbers(tiling, numbers);
    for (int y = 0, i = 0; summary->errors && y < summary->height; y++)
        for (int x = 0; x < summary->width; x++, i++)
            if (om_grid_get(tiling->target, x, y) != (numbers[i] != 0))
                marks[i] = numbers[i] ? OM_MARK_EXCESS : OM_MARK_MISSING;
    *picture = (struct om_picture){summary->width, summary->height, numbers,
                                   marks,          colors,          .names = names};
    return true;
}
