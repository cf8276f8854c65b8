/* Lists the placements of a small problem, and numbers the cells that they cover. */
#include "exact/fill/packing.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"

#include <assert.h>
#include <string.h>

enum { MAX_OPTIONS = 1 << 19, MAX_SPOTS = 1 << 23, MAX_CELL_ITEMS = UINT16_MAX - OM_MAX_SHAPES };

/* What the map holds until the cells are numbered. Only overhang covers a spare cell. */
enum { WALL, SPARE, USED_SPARE, TARGET };

struct builder {
    struct om_packing *packing;
    const omino_grid *target;
    bool overhang;
    int x_step, y_step; /* on the map */
    size_t map_size, spot_count;
};

/* A wall follows each line of the map. Shapes are connected, so none can step over it. */
static bool draw_map(struct builder *builder)
{
    struct om_packing *packing = builder->packing;
    const omino_grid *target = builder->target;
    bool by_rows = target->width <= target->height;
    builder->x_step = by_rows ? 1 : target->height + 1;
    builder->y_step = by_rows ? target->width + 1 : 1;
    builder->map_size = (size_t)(target->width + by_rows) * (target->height + !by_rows);
    if (!OM_RESERVE(packing->map, packing->map_capacity, builder->map_size))
        return false;
    memset(packing->map, 0, builder->map_size * sizeof *packing->map);
    int other = builder->overhang ? SPARE : WALL;
    for (int y = 0; y < target->height; y++)
        for (int x = 0; x < target->width; x++)
            packing->map[x * builder->x_step + y * builder->y_step] =
                om_grid_get(target, x, y) ? TARGET : other;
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

/* The cells that stick out, or -1 if the shape hits a wall or more than `most` do. */
static int count_overhang(const int32_t *corner, const int *offsets, int size, int most)
{
    int overhang = 0;
    for (int i = 0; i < size; i++) {
        int32_t mark = corner[offsets[i]];
        overhang += mark != TARGET;
        if (mark == WALL || overhang > most)
            return -1;
    }
    return overhang;
}

static omino_status add_shape(struct builder *builder, const struct om_shape *shape, int index,
                              bool is_limited)
{
    struct om_packing *packing = builder->packing;
    int offsets[OM_MAX_SHAPE_CELLS], size = shape->cell_count;
    sort_offsets(builder, shape, offsets);
    for (int y = 0; y + shape->height <= builder->target->height; y++)
        for (int x = 0; x + shape->width <= builder->target->width; x++) {
            int corner = x * builder->x_step + y * builder->y_step;
            int overhang = count_overhang(packing->map + corner, offsets, size, (size - 1) / 2);
            if (overhang < 0)
                continue;
            if (packing->option_count == MAX_OPTIONS || builder->spot_count > MAX_SPOTS)
                return OMINO_LIMIT;
            if (!OM_RESERVE(packing->options, packing->option_capacity,
                            packing->option_count + 1) ||
                !OM_RESERVE(packing->spots, packing->spot_capacity, builder->spot_count + size + 1))
                return OMINO_NO_MEMORY;
            packing->options[packing->option_count++] = (struct om_packing_option){
                builder->spot_count, size, overhang, size - 2 * overhang, {x, y, index}};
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
        packing->items[packing->cell_count] = (struct om_item){1, packing->map[spot] == TARGET};
        packing->map[spot] = packing->cell_count++;
    }
    packing->item_count = packing->cell_count;
    return OMINO_OK;
}

/* A copy with a positive gain has more than half of its cells on the target. */
static bool can_run_out(const struct builder *builder, const omino_pieces *pieces,
                        const int64_t *stock, int piece)
{
    int size = pieces->shapes[pieces->pieces[piece].first_shape].cell_count;
    int least_covered = builder->overhang ? size / 2 + 1 : size;
    return stock[piece] < builder->packing->target_count / least_covered;
}

static void list_items(struct builder *builder, const omino_pieces *pieces, const int64_t *stock)
{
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
            is_limited = can_run_out(builder, pieces, stock, piece);
            if (is_limited)
                packing->items[packing->item_count++] = (struct om_item){(int32_t)stock[piece]};
        }
        if (is_limited)
            items[option->item_count++] = packing->item_count - 1;
    }
}

omino_status om_packing_build(struct om_packing *packing, const omino_grid *target,
                              const omino_pieces *pieces, const int64_t *stock, bool overhang)
{
    struct builder builder = {packing, target, overhang};
    packing->target_count = (int)om_grid_count(target);
    packing->cell_count = packing->option_count = packing->span = 0;
    if (!draw_map(&builder))
        return OMINO_NO_MEMORY;
    for (int shape = 0; shape < pieces->shape_count; shape++) {
        int piece = pieces->piece_of_shape[shape];
        if (stock[piece] > 0)
            OM_TRY(add_shape(&builder, &pieces->shapes[shape], shape,
                             can_run_out(&builder, pieces, stock, piece)));
    }
    OM_TRY(number_cells(&builder, pieces->piece_count));
    list_items(&builder, pieces, stock);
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
