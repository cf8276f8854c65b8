/* Lists the placements of a small problem, and numbers the cells that they cover. */
#include "exact/fill/packing.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "problem/fit.h"

#include <assert.h>

enum { MAX_OPTIONS = 1 << 19, MAX_SPOTS = 1 << 23, MAX_CELL_ITEMS = UINT16_MAX - OM_MAX_SHAPES };

/* What the map holds until the cells are numbered. */
enum { UNUSED, USED_SPARE, TARGET };

struct builder {
    struct om_packing *packing;
    const struct om_problem *problem;
    int x_step, y_step; /* on the map */
    size_t map_size, spot_count;
};

static bool draw_map(struct builder *builder)
{
    struct om_packing *packing = builder->packing;
    const omino_grid *target = builder->problem->target;
    bool by_rows = target->width <= target->height;
    builder->x_step = by_rows ? 1 : target->height;
    builder->y_step = by_rows ? target->width : 1;
    builder->map_size = (size_t)target->width * target->height;
    if (!OM_RESERVE(packing->map, packing->map_capacity, builder->map_size))
        return false;
    for (int y = 0; y < target->height; y++)
        for (int x = 0; x < target->width; x++)
            packing->map[x * builder->x_step + y * builder->y_step] =
                om_grid_get(target, x, y) ? TARGET : UNUSED;
    return true;
}

static void sort_offsets(const struct builder *builder, const struct om_shape *shape, int *offsets)
{
    for (int i = 0; i < shape->cell_count; i++) {
        int offset = shape->cells[i].x * builder->x_step + shape->cells[i].y * builder->y_step;
        int at = i;
        for (; at > 0 && offsets[at - 1] > offset; at--)
            offsets[at] = offsets[at - 1];
        offsets[at] = offset;
    }
}

static omino_status add_shape(struct builder *builder, const struct om_shape *shape, int index,
                              bool is_limited)
{
    struct om_packing *packing = builder->packing;
    const omino_grid *target = builder->problem->target;
    int offsets[OM_MAX_SHAPE_CELLS], size = shape->cell_count;
    sort_offsets(builder, shape, offsets);
    for (int y = 0; y + shape->height <= target->height; y++)
        for (int x = 0; x + shape->width <= target->width; x++) {
            int corner = x * builder->x_step + y * builder->y_step;
            int gain = om_gain_of(builder->problem, (struct om_placement){x, y, index});
            if (!gain)
                continue;
            if (packing->option_count == MAX_OPTIONS || builder->spot_count > MAX_SPOTS)
                return OMINO_LIMIT;
            if (!OM_RESERVE(packing->options, packing->option_capacity,
                            packing->option_count + 1) ||
                !OM_RESERVE(packing->spots, packing->spot_capacity, builder->spot_count + size + 1))
                return OMINO_NO_MEMORY;
            packing->options[packing->option_count++] = (struct om_packing_option){
                builder->spot_count, size, (size - gain) / 2, gain, {x, y, index}};
            for (int i = 0; i < size; i++) {
                int spot = corner + offsets[i];
                packing->spots[builder->spot_count++] = spot;
                packing->map[spot] = OM_MAX(packing->map[spot], USED_SPARE);
            }
            builder->spot_count += is_limited;
        }
    return OMINO_OK;
}

static omino_status number_cells(struct builder *builder, int piece_count)
{
    struct om_packing *packing = builder->packing;
    size_t most = OM_MIN(builder->map_size, MAX_CELL_ITEMS) + piece_count;
    if (!OM_RESERVE(packing->items, packing->item_capacity, most) ||
        !OM_RESERVE(packing->option_items, packing->option_item_capacity, builder->spot_count))
        return OMINO_NO_MEMORY;
    for (size_t spot = 0; spot < builder->map_size; spot++) {
        if (packing->map[spot] < USED_SPARE)
            continue;
        if (packing->cell_count == MAX_CELL_ITEMS)
            return OMINO_LIMIT;
        packing->items[packing->cell_count] =
            (struct om_packing_item){1, packing->map[spot] == TARGET};
        packing->map[spot] = packing->cell_count++;
    }
    packing->item_count = packing->cell_count;
    return OMINO_OK;
}

static void list_items(struct builder *builder)
{
    const omino_pieces *pieces = builder->problem->pieces;
    struct om_packing *packing = builder->packing;
    int piece = -1;
    bool is_limited = false;
    for (int i = 0; i < packing->option_count; i++) {
        struct om_packing_option *option = &packing->options[i];
        uint16_t *items = packing->option_items + option->first_item;
        for (int k = 0; k < option->item_count; k++)
            items[k] = packing->map[packing->spots[option->first_item + k]];
        packing->span = OM_MAX(packing->span, items[option->item_count - 1] - items[0] + 1);
        if (piece != pieces->piece_of_shape[option->placement.shape]) {
            piece = pieces->piece_of_shape[option->placement.shape];
            is_limited = om_can_run_out(builder->problem, packing->target_count, piece);
            if (is_limited)
                packing->items[packing->item_count++] =
                    (struct om_packing_item){(int32_t)pieces->pieces[piece].stock};
        }
        if (is_limited)
            items[option->item_count++] = packing->item_count - 1;
    }
}

omino_status om_packing_build(struct om_packing *packing, const struct om_problem *problem)
{
    const omino_pieces *pieces = problem->pieces;
    struct builder builder = {packing, problem};
    packing->target_count = (int)om_grid_count(problem->target);
    packing->cell_count = packing->option_count = packing->span = 0;
    if (!draw_map(&builder))
        return OMINO_NO_MEMORY;
    for (int shape = 0; shape < pieces->shape_count; shape++) {
        int piece = pieces->piece_of_shape[shape];
        if (om_is_in_stock(pieces, shape))
            OM_TRY(add_shape(&builder, &pieces->shapes[shape], shape,
                             om_can_run_out(problem, packing->target_count, piece)));
    }
    OM_TRY(number_cells(&builder, pieces->piece_count));
    list_items(&builder);
    return OMINO_OK;
}

/* The order in which add_shape() makes the options. */
static int compare_to_option(const void *placement, const void *option)
{
    const struct om_placement *a = placement,
                              *b = &((const struct om_packing_option *)option)->placement;
    return a->shape != b->shape ? a->shape - b->shape : a->y != b->y ? a->y - b->y : a->x - b->x;
}

uint32_t om_packing_find(const struct om_packing *packing, struct om_placement placement)
{
    const struct om_packing_option *option = bsearch(
        &placement, packing->options, packing->option_count, sizeof *option, compare_to_option);
    assert(option);
    return (uint32_t)(option - packing->options);
}

void om_packing_release(struct om_packing *packing)
{
    free(packing->items);
    free(packing->options);
    free(packing->option_items);
    free(packing->map);
    free(packing->spots);
}
