/* Tries each of the eight symmetries of the square on the target's bounding box. One that keeps the
 * cells, and takes each piece to one with the same stock, maps tilings one-to-one onto tilings. */
#include "exact/symmetry.h"

#include "base/bits.h"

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
    const uint8_t *is_optional = region->is_optional;
    if (is_identity || (region->cell_count == region->width * region->height && !is_optional))
        return true;
    for (int32_t rank = 0; rank < region->cell_count; rank++) {
        int32_t spot = region->spots[rank], image = om_moved_spot(region, symmetry, spot);
        if (region->ranks[image] < 0 || (is_optional && is_optional[image] != is_optional[spot]))
            return false;
    }
    return true;
}

/* The number of the laid piece on the image of a cell of the grid, which may lie outside the box.
 */
static uint32_t number_on_image(const struct om_region *region, const struct om_symmetry *symmetry,
                                const uint32_t *numbers, int x, int y)
{
    int across = symmetry->mirrors_x ? region->width - 1 - (x - region->left) : x - region->left;
    int down = symmetry->mirrors_y ? region->height - 1 - (y - region->top) : y - region->top;
    x = region->left + (symmetry->then_swaps ? down : across);
    y = region->top + (symmetry->then_swaps ? across : down);
    bool is_inside = x >= 0 && y >= 0 && x < region->target->width && y < region->target->height;
    return is_inside ? numbers[(size_t)y * region->target->width + x] : 0;
}

/* If each laid piece maps into one, then it maps onto it, as the laid cells are only moved. */
static bool keeps_start(const struct om_region *region, const struct om_symmetry *symmetry,
                        const omino_tiling *start, const uint32_t *numbers)
{
    for (int64_t i = 0; start && i < start->summary.pieces; i++) {
        struct om_placement at = start->placements[i];
        const struct om_shape *shape = &start->pieces->shapes[at.shape];
        uint32_t first = number_on_image(region, symmetry, numbers, at.x + shape->cells[0].x, at.y);
        for (int k = 0; k < shape->cell_count; k++)
            if (!first || number_on_image(region, symmetry, numbers, at.x + shape->cells[k].x,
                                          at.y + shape->cells[k].y) != first)
                return false;
    }
    return true;
}

static int find_image(const omino_pieces *pieces, const struct om_symmetry *symmetry, int index)
{
    struct om_shape shape = pieces->shapes[index];
    if (shape.cell_count == 1) /* which may be a filler */
        return index;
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
        int64_t least = om_least_count(pieces, pieces->piece_of_shape[index]);
        if (pieces->pieces[image_piece].stock != piece->stock ||
            om_least_count(pieces, image_piece) != least ||
            ((piece->stock != OM_UNLIMITED || least) && !stays_whole))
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

bool om_find_symmetries(struct om_region *region, struct om_symmetry_rules rules,
                        struct om_symmetries *group)
{
    uint32_t *numbers = NULL;
    if (rules.start &&
        OM_POOL_NEW(&region->pool, numbers, (size_t)region->target->width * region->target->height))
        omino_tiling_numbers(rules.start, numbers);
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
        bool is_reflection = om_bit_count(move) % 2;
        if ((rules.only_turns && is_reflection) || !keeps_target(region, &symmetry) ||
            !keeps_start(region, &symmetry, rules.start, numbers) ||
            !keeps_pieces(region->pieces, &symmetry, images))
            continue;
        for (int shape = 0; shape < region->shape_count; shape++)
            table[shape] = places[images[region->shapes[shape].index]];
        group->members[group->count++] = symmetry;
    }
    link_squares(group);
    return true;
}
