/* Tries each of the eight symmetries of the square on the target's bounding box. One that keeps the
 * cells, and takes each piece to one with the same stock, maps tilings one-to-one onto tilings. */
#include "exact/symmetry.h"

int32_t om_moved_spot(const struct om_region *region, const struct om_symmetry *symmetry,
                      int32_t spot)
{
    int x = spot % region->stride, y = spot / region->stride;
    x = symmetry->mirrors_x ? region->width - 1 - x : x;
    y = symmetry->mirrors_y ? region->height - 1 - y : y;
    return symmetry->then_swaps ? y + region->stride * x : x + region->stride * y;
}

struct om_laid_shape om_moved_shape(const struct om_region *region,
                                    const struct om_symmetry *symmetry, struct om_laid_shape laid)
{
    const struct om_shape *shape = &region->pieces->shapes[region->shapes[laid.shape].index];
    int32_t new_corner = laid.corner + (symmetry->mirrors_x ? shape->width - 1 : 0) +
                         (symmetry->mirrors_y ? region->stride * (shape->height - 1) : 0);
    return (struct om_laid_shape){symmetry->shapes[laid.shape],
                                  om_moved_spot(region, symmetry, new_corner)};
}

static bool keeps_target(const struct om_region *region, const struct om_symmetry *symmetry)
{
    if (symmetry->then_swaps && region->width != region->height)
        return false;
    bool is_identity = !symmetry->mirrors_x && !symmetry->mirrors_y && !symmetry->then_swaps;
    if (is_identity || region->cell_count == region->width * region->height)
        return true;
    for (int32_t rank = 0; rank < region->cell_count; rank++)
        if (region->ranks[om_moved_spot(region, symmetry, region->spots[rank])] < 0)
            return false;
    return true;
}

static int find_image(const omino_pieces *pieces, const struct om_symmetry *symmetry, int index)
{
    struct om_shape shape = pieces->shapes[index];
    for (int k = 0; k < shape.cell_count; k++) {
        uint8_t x = symmetry->mirrors_x ? shape.width - 1 - shape.cells[k].x : shape.cells[k].x;
        uint8_t y = symmetry->mirrors_y ? shape.height - 1 - shape.cells[k].y : shape.cells[k].y;
        shape.cells[k] = symmetry->then_swaps ? (struct om_cell){y, x} : (struct om_cell){x, y};
    }
    shape = om_shape_from_cells(shape.cells, shape.cell_count);
    return om_pieces_find_shape(pieces, &shape);
}

/* Fills in the image of each shape of the set that is in stock. */
static bool keeps_pieces(const omino_pieces *pieces, const struct om_symmetry *symmetry,
                         int32_t *images)
{
    for (int index = 0; index < pieces->shape_count; index++) {
        const struct om_piece *piece = &pieces->pieces[pieces->piece_of_shape[index]];
        if (piece->stock == 0)
            continue;
        images[index] = find_image(pieces, symmetry, index);
        if (images[index] < 0)
            return false;
        int image_piece = pieces->piece_of_shape[images[index]];
        bool stays_whole = image_piece == pieces->piece_of_shape[images[piece->first_shape]];
        if (pieces->pieces[image_piece].stock != piece->stock ||
            (piece->stock != OM_UNLIMITED && !stays_whole))
            return false;
    }
    return true;
}

/* Only a quarter turn gives anything but the identity when it is applied twice: the half turn. */
static void link_squares(struct om_symmetries *group)
{
    const struct om_symmetry *half_turn = NULL;
    for (int i = 0; i < group->count; i++) {
        struct om_symmetry *member = &group->members[i];
        if (member->mirrors_x && member->mirrors_y && !member->then_swaps)
            half_turn = member;
        bool is_quarter_turn = member->then_swaps && member->mirrors_x != member->mirrors_y;
        member->twice = is_quarter_turn ? half_turn : &group->members[0];
    }
}

bool om_find_symmetries(struct om_region *region, struct om_symmetries *group)
{
    int32_t *images, *places, *tables;
    OM_POOL_NEW(&region->pool, images, region->pieces->shape_count);
    OM_POOL_NEW(&region->pool, places, region->pieces->shape_count);
    OM_POOL_NEW(&region->pool, tables, 8 * region->shape_count);
    if (region->pool.failed)
        return false;
    for (int shape = 0; shape < region->shape_count; shape++)
        places[region->shapes[shape].index] = shape;
    group->count = 0;
    for (int move = 0; move < 8; move++) {
        int32_t *table = tables + move * region->shape_count;
        struct om_symmetry symmetry = {move & 1, move & 2, move & 4, table};
        if (!keeps_target(region, &symmetry) || !keeps_pieces(region->pieces, &symmetry, images))
            continue;
        for (int shape = 0; shape < region->shape_count; shape++)
            table[shape] = places[images[region->shapes[shape].index]];
        group->members[group->count++] = symmetry;
    }
    link_squares(group);
    return true;
}
